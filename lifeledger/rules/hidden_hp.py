"""Hidden hit points: the words that players get in place of numbers."""

from lifeledger.rules.outcomes import Vitals
from lifeledger.rules.settings import Rules
from lifeledger.rules.state import Creature


def apparent(creature: Creature) -> Vitals:
    """The numbers as they would be if unnoticed poison had done nothing."""
    hp, lp, lp_max = _apparent_points(creature)
    if not creature.has_lp:
        return creature.vitals()._replace(hp=hp)
    lost = creature.loss - creature.unseen_loss
    return Vitals(hp, creature.hp_max, lp, lp_max, lost, creature.status, creature.bleeding)


def condition(creature: Creature, rules: Rules) -> str:
    if creature.status != "up":
        return creature.status
    hp, lp, lp_max = _apparent_points(creature)
    share = hp * 100 // creature.hp_max
    if creature.has_lp and lp_max:
        share = min(share, lp * 100 // lp_max)
    band = "up"
    for band, least in rules.condition_bands:  # noqa: B007 - below every band is the lowest
        if share >= least:
            break
    return band


def _apparent_points(creature: Creature) -> tuple[int, int, int]:
    """Hit points, life points and the maximum of life points."""
    if not (creature.unseen_hp or creature.unseen_lp or creature.unseen_loss):
        return creature.hp, creature.lp, creature.lp_max
    hp = min(creature.hp_max, creature.hp + creature.unseen_hp)
    lp_max = creature.lp_max + creature.unseen_loss
    return hp, min(lp_max, creature.lp + creature.unseen_lp), lp_max
