"""Sound in, values out. Knows no game, and never the dice."""
