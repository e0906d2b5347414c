"""Recaps, the site and handouts."""

from lifeledger.campaign.core import Core


class Chronicle(Core):
    pass
