"""The campaign written up: recaps, the site and handouts, all told from observations."""
