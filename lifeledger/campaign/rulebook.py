"""The rules in force."""

from lifeledger.campaign.core import Core


class Rulebook(Core):
    pass
