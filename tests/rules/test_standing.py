from tests.ledger import creatures, problems
from tests.rules.logs import DUEL, conflict, hit, orc, riand, rounds


def expect(who="Riand", /, **fields):
    return {"type": "expect", "who": who, **fields}


def test_an_expectation_may_name_any_field_of_the_state():
    log = (*DUEL, hit(32, kind="blunt"), rounds(13))
    everything = {
        "hp": 0, "hp_max": 29, "lp": 0, "lp_max": 13, "lp_lost": 1, "status": "unconscious",
        "bleeding": True, "condition": "unconscious", "stance": "normal", "ac": 10,
        "fatigue": "fresh", "fatigue_points": 9,
        "wounds": [{"tier": "life-threatening", "kind": "blunt"}],
    }  # fmt: skip
    assert creatures(*log, expect(**everything))["Riand"].items() >= everything.items()


def test_a_mismatch_gives_both_values_of_each_field():
    said = conflict(riand(), hit(4), expect(hp=24, lp=14, condition="Badly_Hurt"))
    assert "hp to be 24, but it is 25" in said
    assert 'condition to be "Badly_Hurt", but it is "good"' in said
    assert "lp" not in said


def test_null_expects_no_life_points():
    assert problems(orc(), expect("Orc", lp=None, lp_max=None, lp_lost=None)) == {}
    assert "lp to be null, but it is 14" in conflict(riand(), expect(lp=None))
    assert "lp to be 0, but it is null" in conflict(orc(), expect("Orc", lp=0))


def test_wounds_match_in_order_by_the_fields_given():
    wounded = (riand(), hit(24, kind="slashing"))
    assert problems(*wounded, expect(wounds=[{"tier": "Serious"}])) == {}
    assert "wounds" in conflict(*wounded, expect(wounds=[{"tier": "serious", "kind": None}]))
    assert "wounds" in conflict(*wounded, expect(wounds=[]))
