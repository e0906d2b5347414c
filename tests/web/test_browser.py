"""The pages as they are used, in Chromium."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from lifeledger import Campaign
from tests.web.tables import MIRA, RIAND

EXAMPLE = Path(__file__).parents[2] / "campaigns" / "the-drowned-bell"
PHONE = 375

expect.set_options(timeout=15_000)


def card(page, name):
    return page.locator(".creature", has_text=name)


def enter(page, command):
    page.fill("#command", command)
    page.keyboard.press("Enter")


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^(✓ )?{name}")).click()


def kinds(table):
    return [each["type"] for each in table.events()[7:]]


def test_a_fight_with_two_phones_a_hand_edit_and_a_restart(table, serve, visit, cli):
    gm = visit(table.url("gm"))
    riand, mira = (visit(table.url(seat), PHONE) for seat in (RIAND, MIRA))
    for page in (gm, riand, mira):
        page.evaluate("window.neverReloaded = true")

    press(riand, "Full attack")
    press(mira, "Defensive")
    expect(card(gm, "Riand")).to_contain_text("full attack")
    expect(card(riand, "Mira")).to_contain_text("defensive")
    enter(gm, "init party 7 foes 3")
    expect(gm.locator("#order")).to_have_text(re.compile(r"3 Orc 1, Korronnos\s+7 Riand, Mira"))
    expect(mira.locator("#order li").first).to_contain_text("brute")
    expect(mira.locator(".own")).to_contain_text("Initiative is rolled")

    card(gm, "Riand").click()
    press(gm, "Damage")
    gm.keyboard.type("32")
    gm.locator("#damage [name=by]").select_option("Korronnos")
    press(gm, "Record")
    expect(card(gm, "Riand")).to_contain_text(re.compile(r"0/29.*11/14.*Dies in 26 rounds", re.S))
    expect(gm.locator("#feed")).to_contain_text("29 from hit points, 3 from life points")
    expect(gm.locator("#due")).to_contain_text("Permanent loss starts as round 13 ends")
    expect(card(mira, "Riand")).to_contain_text(re.compile("unconscious.*bleeding", re.S))

    # The GM is halfway through a command when the blow is edited by hand, and the server stops.
    gm.keyboard.type("tell The hooded man ")
    log, saved = table.campaign.log, table.campaign.log.with_name("saved")
    saved.write_text(log.read_text().replace('"damage":32', '"damage":34'))
    saved.replace(log)
    expect(card(gm, "Riand")).to_contain_text("9/14")
    table.stop()
    expect(riand.locator("#connection")).to_have_text("Reconnecting…")
    assert cli(table.campaign, "round").exit_code == 0
    table = serve(table.campaign, port=table.server.port)
    for page in (gm, riand, mira):
        expect(page.locator(".round")).to_have_text("Round 2")
    gm.keyboard.type("laughs\n")
    expect(riand.locator("#told")).to_contain_text("The hooded man laughs")
    expect(riand.locator(".own")).to_contain_text("Riand cannot act")

    gm.keyboard.press("Alt+ArrowDown")
    gm.keyboard.press("Alt+b")
    press(gm, "Record")
    expect(card(mira, "Riand")).not_to_contain_text("bleeding")
    card(gm, "Riand").click()
    gm.keyboard.press("Alt+h")
    gm.keyboard.type("6")
    gm.locator("#heal [name=spell]").select_option("cure light wounds")
    press(gm, "Record")
    expect(card(gm, "Riand")).to_contain_text(re.compile("6/29.*10/14", re.S))
    card(gm, "Orc 1").click()
    press(gm, "Stance")
    press(gm, "Full defense")
    expect(card(mira, "Brute")).to_contain_text("full defense")
    expect(card(riand, "Riand")).to_contain_text("considerably weakened")
    enter(gm, "hit orc1 9 by riand")
    expect(card(mira, "Brute")).to_contain_text("dead")
    enter(gm, "end")
    expect(gm.locator("#question")).to_contain_text("15 experience")
    press(gm, "Yes")
    expect(mira.locator("h1")).to_have_text("The Bridge")

    assert kinds(table) == [
        *["stance"] * 2, *["initiative"] * 4,
        "hit", "round", "tell", "bandage", "heal", "stance", "hit", "fight_end", "xp",
    ]  # fmt: skip
    assert table.campaign.check() == []
    assert all(page.evaluate("window.neverReloaded") for page in (gm, riand, mira))


def test_a_double_tap_and_a_lost_answer_each_record_once(table, visit):
    gm = visit(table.url("gm"))
    gm.get_by_role("button", name="Next round").dblclick(delay=40)
    expect(gm.locator(".round")).to_have_text("Round 2")

    gm.route("**/do", lambda route: (route.fetch(), route.abort()), times=1)
    enter(gm, "hit mira 3")
    expect(gm.locator("#reply")).to_have_text("That is recorded already.")
    enter(gm, "hit mira 3")
    enter(gm, "hit mira 3")
    expect(card(gm, "Mira")).to_contain_text("11/20")
    gm.keyboard.press("Alt+u")
    expect(card(gm, "Mira")).to_contain_text("14/20")
    assert kinds(table) == ["round", "hit", "hit", "hit", "void"]


def test_a_phone_that_slept_catches_up_and_a_revoked_one_is_shut_out(table, visit):
    phone = visit(table.url(MIRA), PHONE)
    sleep = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(sleep, True)
    table.do("round 2")
    expect(phone.locator(".round")).to_have_text("Round 1")
    phone.evaluate(sleep, False)
    expect(phone.locator(".round")).to_have_text("Round 3")

    gm = visit(table.url("gm", "players"))
    gm.locator(".card", has_text="Mira").get_by_role("button").click()
    press(gm.locator("#question"), "Revoke")
    expect(phone.locator("main")).to_contain_text("This link has been revoked")
    link = gm.locator(".card", has_text="Mira").get_by_role("link")
    expect(link).not_to_have_attribute("href", phone.url)
    expect(link).to_have_attribute("href", table.url(MIRA))


def test_the_command_box_completes_asks_refuses_and_remembers(table, visit):
    gm, box = (page := visit(table.url("gm"))), page.locator("#command")
    gm.keyboard.type("band")
    gm.keyboard.press("Tab")
    expect(box).to_have_value("bandage ")
    gm.keyboard.type("ko")
    gm.keyboard.press("Tab")
    expect(box).to_have_value("bandage Korronnos ")

    enter(gm, "hit nobody 3")
    expect(gm.locator("#reply")).to_contain_text("Nobody is called 'nobody'")
    expect(box).to_have_value("hit nobody 3")
    enter(gm, "void 7")
    expect(gm.locator("#question")).to_contain_text("Record it?")
    gm.keyboard.press("Escape")
    expect(gm.locator("#reply")).to_have_text("Nothing was recorded.")
    enter(gm, "writeup")
    gm.locator("#question textarea").fill("One line.\nAnd another.")
    press(gm.locator("#question"), "Enter")
    expect(gm.locator("#feed li").first).to_contain_text("One line.")
    box.press("ArrowUp")
    expect(box).to_have_value("writeup")
    assert kinds(table) == ["writeup"]

    enter(gm, "recap 1")
    expect(gm.locator("h1")).to_have_text("Toll")


def test_a_change_leaves_an_open_dialog_and_the_choice_alone(table, visit):
    gm = visit(table.url("gm"))
    for name in ("Orc 1", "Korronnos"):
        card(gm, name).click()
    press(gm, "Damage")
    gm.locator("#damage [name=by]").select_option("Mira")
    gm.keyboard.type("1")
    table.do("leave riand")
    with table.campaign.log.open("a") as log:
        log.write('{"type":"hit","target":"<b>Zed</b>","damage":1}\n')
    expect(gm.locator("#problems")).to_contain_text(re.compile("log.jsonl:9: .*<b>Zed</b>"))
    gm.keyboard.type("2\n")
    expect(card(gm, "Korronnos")).to_contain_text("78/90")
    blows = [(each["by"], each["target"]) for each in table.events()[-2:]]
    assert blows == [("Mira", "Orc 1"), ("Mira", "Korronnos")]


def test_scrubbing_a_fight_with_a_what_if_beside_it(table, visit):
    for command in ("hit riand 20 by korronnos", "hit riand 12 by orc1"):
        table.do(command)
    table.campaign.record({"type": "round", "count": 30})
    gm = visit(table.url("gm", "fights"))
    gm.get_by_role("link", name="Ambush").click()
    row = gm.locator(".versions tbody tr", has_text="Riand").locator("td")
    expect(gm.locator("#connection")).to_have_text("Live")
    gm.locator("#at").press("ArrowRight")
    expect(row).to_contain_text("9/29")
    press(gm, "A step on")
    expect(row).to_contain_text("11/14")

    press(gm, "Line 9 did not happen")
    expect(row).to_contain_text(["0/29", "9/29"])
    expect(gm.locator("#connection")).to_have_text("Live")
    gm.locator("#at").press("End")
    expect(row).to_contain_text(["dead", "9/29"])
    gm.get_by_text("A page of what they saw").click()
    with gm.expect_download() as saved:
        press(gm, "Save the page")
    assert "hooded man" in saved.value.path().read_text()
    press(gm, "Correct the record")
    press(gm, "Yes")
    expect(gm.locator("#findings")).to_contain_text("Corrections to this fight")
    assert table.campaign.state()["creatures"]["Riand"]["hp"] == 9


def test_every_page_fits_a_phone_and_names_its_controls(serve, visit, tmp_path):
    table = serve(Campaign(shutil.copytree(EXAMPLE, tmp_path / "bell")), share="127.0.0.1")
    page = visit(table.url("gm"), PHONE)
    what_if = "fight?fight=Belfry&kind=void&ref=belfry-stance&what=&value="
    gm_pages = ("", "fights", what_if, "why?name=Ilvane", "dice", "reports", "players")
    for seat, names in (("gm", gm_pages), ("character:odo", ("",))):
        for name in (*names, "recaps", "handouts"):
            assert page.goto(table.url(seat, name)).ok, name
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE, name
            unnamed = r"- (button|combobox|slider|textbox|checkbox|link)\b(?! \")"
            assert not re.search(unnamed, page.locator("body").aria_snapshot()), name
