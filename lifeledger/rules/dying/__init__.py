"""The systems of dying, and which one a creature is under."""

from lifeledger.rules.dying.below_zero import MinusTen, NegativeCon
from lifeledger.rules.dying.heavy_blows import HeavyBlows
from lifeledger.rules.dying.life_pool import LifePool
from lifeledger.rules.dying.plain import Plain
from lifeledger.rules.settings import Rules
from lifeledger.rules.sheets import Sheet

SYSTEMS: dict[str, Plain] = {
    "plain": Plain(),
    "life-pool": LifePool(),
    "heavy-blows": HeavyBlows(),
    "negative-con": NegativeCon(),
    "minus-ten": MinusTen(),
}


def system_for(sheet: Sheet, rules: Rules) -> str:
    """A monster is plain unless it has what the system needs."""
    if sheet.type == "character":
        return rules.dying
    needed = sheet.lp if rules.dying == "life-pool" else sheet.con
    return rules.dying if needed and rules.dying != "minus-ten" else "plain"
