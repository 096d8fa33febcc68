"""The games, as pure functions from a state and a command to a state. No I/O, no clock, no chance."""
