"""Questions across the whole history."""

from lifeledger.campaign.core import Core


class History(Core):
    pass
