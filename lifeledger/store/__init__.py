"""The log on disk: reading, locking, appending, recovery."""
