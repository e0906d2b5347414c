"""AD&D 2nd edition numbers that the house rules lean on."""

from typing import NamedTuple

from lifeledger.events.base import Against, ClassName
from lifeledger.events.settings import Group


def _numbers(row: str) -> list[int]:
    return [int(cell) for cell in row.split()]


# By ability score, from 1 to 25.
ABILITIES = {
    "hit-points": _numbers("-3 -2 -2 -1 -1 -1 0 0 0 0 0 0 0 0 1 2 2 2 2 2 2 2 2 2 2"),
    "warrior-hit-points": _numbers("-3 -2 -2 -1 -1 -1 0 0 0 0 0 0 0 0 1 2 3 4 5 5 6 6 6 7 7"),
    "system-shock": _numbers(
        "25 30 35 40 45 50 55 60 65 70 75 80 85 88 90 95 97 99 99 99 99 99 99 99 100"
    ),
    "poison-save": _numbers("-2 -1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 2 2 3 3 4"),
    "strength-hit": _numbers("-5 -3 -3 -2 -2 -1 -1 0 0 0 0 0 0 0 0 0 1 1 3 3 4 4 5 6 7"),
    "strength-damage": _numbers("-4 -2 -1 -1 -1 0 0 0 0 0 0 0 0 0 0 1 1 2 7 8 9 10 11 12 14"),
    "missile": _numbers("-6 -4 -3 -2 -1 0 0 0 0 0 0 0 0 0 0 1 2 2 3 3 4 4 4 5 5"),
}

# Up to which percentile: to hit, and damage.
EXCEPTIONAL_STRENGTH = ((50, 1, 3), (75, 2, 3), (90, 2, 4), (99, 2, 5), (100, 3, 6))


class Progress(NamedTuple):
    """How a group of classes grows. THAC0 falls by `step` every `every` levels."""

    hit_die: int
    last_rolled: int
    fixed_hp: int
    step: int
    every: int


# Each group goes by the name of its commonest class.
PROGRESS: dict[Group, Progress] = {
    "fighter": Progress(10, 9, 3, 1, 1),
    "cleric": Progress(8, 9, 2, 2, 3),
    "thief": Progress(6, 10, 2, 1, 2),
    "mage": Progress(4, 10, 1, 1, 3),
}
_GROUPS: dict[ClassName, Group] = {
    "fighter": "fighter",
    "paladin": "fighter",
    "ranger": "fighter",
    "cleric": "cleric",
    "druid": "cleric",
    "thief": "thief",
    "bard": "thief",
}


def group_of(name: ClassName) -> Group:
    return _GROUPS.get(name, "mage")


SAVE_COLUMN: dict[Against, int] = {
    "paralysis": 1,
    "poison": 1,
    "death": 1,
    "rod": 2,
    "staff": 2,
    "wand": 2,
    "petrification": 3,
    "polymorph": 3,
    "breath": 4,
    "spell": 5,
}

# Each row is the level that it starts at, then the five saves.
SAVING_THROWS = {
    group: [_numbers(row) for row in rows.split(",")]
    for group, rows in {
        "fighter": "0 16 18 17 20 19, 1 14 16 15 17 17, 3 13 15 14 16 16, 5 11 13 12 13 14,"
        "7 10 12 11 12 13, 9 8 10 9 9 11, 11 7 9 8 8 10, 13 5 7 6 5 8, 15 4 6 5 4 7,"
        "17 3 5 4 4 6",
        "cleric": "1 10 14 13 16 15, 4 9 13 12 15 14, 7 7 11 10 13 12, 10 6 10 9 12 11,"
        "13 5 9 8 11 10, 16 4 8 7 10 9, 19 2 6 5 8 7",
        "thief": "1 13 14 12 16 15, 5 12 12 11 15 13, 9 11 10 10 14 11, 13 10 8 9 13 9,"
        "17 9 6 8 12 7, 21 8 4 7 11 5",
        "mage": "1 14 11 13 15 12, 6 13 9 11 13 10, 11 11 7 9 11 8, 16 10 5 7 9 6, 21 8 3 5 7 4",
    }.items()
}

# Needed for level 2 and up. The last step repeats.
EXPERIENCE = {
    name: _numbers(row)
    for names, row in {
        "fighter": "2000 4000 8000 16000 32000 64000 125000 250000 500000 750000",
        "paladin ranger": "2250 4500 9000 18000 36000 75000 150000 300000 600000 900000",
        "mage": "2500 5000 10000 20000 40000 60000 90000 135000 250000 375000 750000",
        "cleric": "1500 3000 6000 13000 27500 55000 110000 225000 450000 675000",
        "druid": "2000 4000 7500 12500 20000 35000 60000 90000 125000 200000 300000 750000"
        " 1500000 3000000 3500000",
        "thief bard": "1250 2500 5000 10000 20000 40000 70000 110000 160000 220000 440000",
    }.items()
    for name in names.split()
}

HEALING_SPELLS = {
    "cure-light-wounds": (1, "1d8"),
    "cure-moderate-wounds": (2, "1d10+1"),
    "cure-serious-wounds": (4, "2d8+1"),
    "cure-critical-wounds": (5, "3d8+3"),
    "heal": (6, None),
    "potion-of-healing": (1, "2d4+2"),
}
TENDING = "1d3"

# Names, dice, dice against large targets, and kind. A `*` marks a missile.
WEAPONS = """
battle-axe 1d8 1d8 slashing
hand-axe 1d6 1d4 slashing
club 1d6 1d3 blunt
dagger,dirk 1d4 1d3 piercing
knife 1d3 1d2 piercing
dart 1d3 1d2 piercing*
footman's-flail,flail 1d6+1 2d4 blunt
footman's-mace,mace 1d6+1 1d6 blunt
footman's-pick,pick 1d6+1 2d4 piercing
horseman's-flail 1d4+1 1d4+1 blunt
horseman's-mace 1d6 1d4 blunt
morning-star 2d4 1d6+1 blunt
warhammer 1d4+1 1d4 blunt
quarterstaff,staff 1d6 1d6 blunt
sickle 1d4+1 1d4 slashing
spear 1d6 1d8 piercing
javelin 1d6 1d6 piercing*
trident 1d6+1 3d4 piercing
halberd 1d10 2d6 piercing
glaive 1d6 1d10 slashing
bardiche 2d4 2d6 slashing
awl-pike 1d6 1d12 piercing
light-lance 1d6 1d8 piercing
heavy-lance 1d8+1 3d6 piercing
short-sword 1d6 1d8 piercing
long-sword 1d8 1d12 slashing
broad-sword 2d4 1d6+1 slashing
scimitar 1d8 1d8 slashing
bastard-sword,bastard-sword-one-hand 1d8 1d12 slashing
bastard-sword-two-hands 2d4 2d8 slashing
two-handed-sword 1d10 3d6 slashing
short-bow 1d6 1d6 piercing*
long-bow,flight-arrow 1d6 1d6 piercing*
long-bow-sheaf-arrow,sheaf-arrow 1d8 1d8 piercing*
hand-crossbow 1d3 1d2 piercing*
light-crossbow 1d4 1d4 piercing*
heavy-crossbow 1d4+1 1d6+1 piercing*
sling,sling-bullet 1d4+1 1d6+1 blunt*
sling-stone 1d4 1d4 blunt*
"""
