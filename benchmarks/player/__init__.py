"""How well, and how fast, the Pi plays."""
