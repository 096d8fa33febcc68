"""What was seen and pressed becomes a list of entries, which the rules are run over. No I/O, no clock, no chance."""
