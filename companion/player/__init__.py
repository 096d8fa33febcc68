"""The Pi as a player."""

from companion.player.seat import PiPlayer

__all__ = ["PiPlayer"]
