"""Replaying and explaining a fight."""

from lifeledger.campaign.core import Core


class Disputes(Core):
    pass
