"""Hidden hit points: the words that players get in place of numbers."""

from lifeledger.rules.outcomes import Vitals
from lifeledger.rules.settings import Rules
from lifeledger.rules.state import Creature


def apparent(creature: Creature) -> Vitals:
    """The numbers as they would be if unnoticed poison had done nothing."""
    vitals = creature.vitals()
    if not (creature.unseen_hp or creature.unseen_lp or creature.unseen_loss):
        return vitals
    vitals = vitals._replace(hp=min(creature.hp_max, creature.hp + creature.unseen_hp))
    if not creature.has_lp:
        return vitals
    maximum = creature.lp_max + creature.unseen_loss
    return vitals._replace(
        lp=min(maximum, creature.lp + creature.unseen_lp),
        lp_max=maximum,
        lp_lost=creature.loss - creature.unseen_loss,
    )


def condition(creature: Creature, rules: Rules) -> str:
    if creature.status != "up":
        return creature.status
    vitals = apparent(creature)
    share = vitals.hp * 100 // vitals.hp_max
    if vitals.lp is not None and vitals.lp_max:
        share = min(share, vitals.lp * 100 // vitals.lp_max)
    band = "up"
    for band, least in rules.condition_bands:  # noqa: B007 - below every band is the lowest
        if share >= least:
            break
    return band
