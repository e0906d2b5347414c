"""The house rules, as reducers: each checks an event, then changes the state. None does I/O."""
