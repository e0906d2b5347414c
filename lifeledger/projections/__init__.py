"""Replay, and everything that is read off it."""
