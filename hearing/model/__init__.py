"""Whisper, fetched once and made small enough for a table."""
