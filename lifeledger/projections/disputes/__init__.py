"""Settling a disputed fight: replaying it, explaining it, and trying what would have changed it."""
