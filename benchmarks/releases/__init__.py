"""Random evenings played under each release, and opened and replayed by today's code."""
