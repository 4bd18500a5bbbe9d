"""Running work and storing its results. Nothing here knows about words or boards."""
