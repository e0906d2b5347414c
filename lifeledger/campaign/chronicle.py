"""Recaps, the site and handouts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifeledger.campaign.core import Core
from lifeledger.store.places import cache_folder

if TYPE_CHECKING:
    from lifeledger.projections.documents import Documents


class Chronicle(Core):
    def documents(self) -> Documents:
        """The templates as they are now, the campaign's own before the built-in ones."""
        from lifeledger.projections.documents import Documents
        from lifeledger.store.cache import Cache

        return Documents(self.folder, Cache(cache_folder(self.log)))
