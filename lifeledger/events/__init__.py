"""The events of the log: their models, and reading one from a line."""
