"""Typed commands."""

from lifeledger.campaign.core import Core


class Table(Core):
    pass
