"""Numbers that follow from a creature's sheet."""

from functools import lru_cache

from lifeledger.events.base import Against
from lifeledger.events.creatures import Character, Monster, Weapon, hit_dice
from lifeledger.events.lenient import named_weapon
from lifeledger.rules.base_tables import EXCEPTIONAL_STRENGTH, PROGRESS, SAVE_COLUMN, group_of
from lifeledger.rules.settings import Arm, Race, Rules
from lifeledger.rules.state import Conflict
from lifeledger.words import keyword, suggestion

Sheet = Character | Monster


def race_of(sheet: Character, rules: Rules) -> Race:
    if sheet.race not in rules.races:
        hint = suggestion(sheet.race, rules.races, "add it to the 'races' setting")
        raise Conflict(f"unknown race {sheet.race!r}; {hint}")
    return rules.races[sheet.race]


def is_warrior(sheet: Sheet) -> bool:
    return sheet.type == "character" and any(group_of(c) == "fighter" for c in sheet.classes)


def con_adjustment(sheet: Sheet, rules: Rules) -> int:
    column = "warrior-hit-points" if is_warrior(sheet) else "hit-points"
    return rules.ability(column, sheet.con or 10)


def table_thac0(sheet: Sheet) -> int:
    if sheet.type == "monster":
        whole, plus = hit_dice(sheet.hd)
        dice = whole + (plus >= 3)
        return 20 if dice == 0 or (dice == 1 and plus < 0) else max(5, 19 - (dice - 1) // 2 * 2)
    grown = ((PROGRESS[group_of(name)], level) for name, level in sheet.classes.items())
    return min((20 - row.step * ((level - 1) // row.every) for row, level in grown), default=20)


def save_needed(sheet: Sheet, against: Against, rules: Rules) -> int:
    if sheet.type == "monster":
        whole, plus = hit_dice(sheet.hd)
        levels = [("fighter", whole + (max(plus, 0) + 3) // 4)]
    else:
        levels = [(group_of(name), level) for name, level in sheet.classes.items()]
    needed = []
    for group, level in levels or [("fighter", 0)]:
        rows = rules.saving_throws[group]
        row = max((row for row in rows if row[0] <= level), default=rows[0])
        needed.append(row[SAVE_COLUMN[against]])
    return min(needed)


def strength_bonus(strength: int | str, rules: Rules) -> tuple[int, int]:
    """To hit, and to damage."""
    if isinstance(strength, int):
        return rules.ability("strength-hit", strength), rules.ability("strength-damage", strength)
    percentile = int(strength[3:]) or 100
    return next((hit, harm) for top, hit, harm in EXCEPTIONAL_STRENGTH if percentile <= top)


def arms_of(sheet: Sheet, rules: Rules) -> tuple[Arm, ...]:
    listed = sheet.weapons if sheet.type == "character" else sheet.attacks
    if not listed:
        return (natural(sheet.dice),) if sheet.dice else ()
    arms = (natural(each) if isinstance(each, str) else _arm(each, rules) for each in listed)
    return tuple(arm if arm.dice else arm._replace(dice=sheet.dice) for arm in arms)


@lru_cache(maxsize=512)
def natural(dice: str | None) -> Arm:
    return Arm(dice=dice)


@lru_cache(maxsize=512)
def magic_in(name: str) -> tuple[str, int]:
    """`Long Sword +1` is the table's `long-sword`, and a plus of 1."""
    named = named_weapon(name)
    return keyword(named["name"]), named.get("attack", 0)


def _arm(weapon: Weapon, rules: Rules) -> Arm:
    plain, plus = magic_in(weapon.name)
    known = rules.weapons.get(keyword(weapon.name)) or rules.weapons.get(plain, Arm())
    return Arm(
        weapon.name,
        weapon.dice or known.dice,
        weapon.large or (None if weapon.dice not in (None, known.dice) else known.large),
        weapon.kind or known.kind,
        known.missile if weapon.missile is None else weapon.missile,
        weapon.attack or plus,
        weapon.damage or plus,
    )
