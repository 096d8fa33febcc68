"""The rulebook: pure functions from a game and a move to a game. Start with state.py, then play.py."""
