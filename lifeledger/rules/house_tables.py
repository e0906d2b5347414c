"""The presets, and the house rules' tables as they stand until a campaign replaces them."""

from typing import Any

from lifeledger.rules import base_tables

_GOLANDOR = ("stances", "fatigue", "hidden_hp", "language_hints")
_DUSTIN = ("racial_base", "minimum_half")
_SWITCHES = ("bandages", "con_check", *_GOLANDOR, *_DUSTIN)


def _preset(dying: str, wounds: str, *switched_on: str) -> dict[str, Any]:
    return {"dying": dying, **{name: name in switched_on for name in _SWITCHES}, "wounds": wounds}


PRESETS = {
    "combined": _preset("life-pool", "blow", "bandages", *_GOLANDOR, *_DUSTIN),
    "dustin": _preset("life-pool", "blow", *_DUSTIN),
    "golandor": _preset("heavy-blows", "off", "bandages", "con_check", *_GOLANDOR),
    "classic": _preset("minus-ten", "off", "bandages"),
}

READINGS = {
    "elf_exclusion": "fighter",
    "poison_bleeds": False,
    "poison_shock": "half-of-maximum",
    "heavy_test": "dice",
    "monster_fatigue": "example",
}

TIERS = ("light", "major", "serious", "critical", "life-threatening")

# A row for each tier, a column for each Constitution from 1 to 18.
_WOUND_CHARTS = {
    "elf": """
         8  9 10 11 13 16 20 24 28 31 34 37 40 42 44 46 47 48
        18 19 20 21 22 24 29 34 38 42 45 48 50 53 56 58 60 62
        30 31 32 33 35 37 41 45 48 53 56 59 61 65 68 71 73 75
        47 48 49 50 52 53 57 61 64 68 71 74 76 79 82 85 87 89
        60 61 62 63 64 65 69 73 75 79 82 85 86 89 92 94 96 98""",
    "human": """
         9 11 13 15 18 22 27 32 37 41 45 49 53 56 59 62 64 66
        19 20 21 23 25 27 32 38 42 47 50 54 57 60 63 66 69 71
        30 31 33 35 36 39 43 48 53 58 63 67 71 75 78 81 83 84
        47 48 49 50 54 53 57 61 67 71 71 74 76 79 86 89 92 94
        60 61 62 63 64 65 69 73 75 79 82 85 86 89 92 94 96 99""",
}

TABLES: dict[str, dict[str, Any]] = {
    "races": {
        "human": {"base": "2d4", "peasant": "1d6"},
        "half-elf": {"base": "2d4", "peasant": "1d6"},
        "elf": {"base": "1d6", "peasant": "1d6", "elf": True},
        "gnome": {"base": "1d6", "peasant": "1d6"},
        "halfling": {"base": "1d6", "peasant": "1d6"},
        "dwarf": {"base": "2d6", "peasant": "2d4"},
        "dromosian": {"base": "2d6", "peasant": "2d4"},
        "garthonic": {"base": "2d6", "peasant": "2d4"},
        "dread": {"base": "2d6", "peasant": "2d6"},
    },
    "stance_table": {
        "full-attack": {"attack": 2, "damage": 2, "ac": 3, "save": -2},
        "offensive": {"attack": 1, "ac": 1},
        "normal": {},
        "defensive": {"attack": -1, "damage": -2, "ac": -1, "save": 1},
        "full-defense": {"melee": False, "ac": -5, "save": 3},
    },
    "condition_bands": {
        "unhurt": 100,
        "good": 75,
        "hurt": 50,
        "badly hurt": 25,
        "considerably weakened": 0,
    },
    "wound_charts": {
        race: {
            tier: [int(cell) for cell in row.split()]
            for tier, row in zip(TIERS, chart.strip().splitlines(), strict=True)
        }
        for race, chart in _WOUND_CHARTS.items()
    },
    "wound_effects": {},
    "weapons": {
        name: {"dice": dice, "large": large, "kind": kind.strip("*"), "missile": "*" in kind}
        for names, dice, large, kind in map(str.split, base_tables.WEAPONS.strip().splitlines())
        for name in names.split(",")
    },
    "healing_spells": {
        name: {"level": level, "dice": dice}
        for name, (level, dice) in base_tables.HEALING_SPELLS.items()
    },
    "abilities": base_tables.ABILITIES,
    "saving_throws": base_tables.SAVING_THROWS,
    "experience": base_tables.EXPERIENCE,
}
