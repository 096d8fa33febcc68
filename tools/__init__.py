"""Scripts for development. None of them runs on the Pi."""
