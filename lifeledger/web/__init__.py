"""`serve`: the GM's screen and the players' view, as pages that keep in step with the log."""
