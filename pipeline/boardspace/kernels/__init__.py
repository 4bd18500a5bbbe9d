"""Running Python functions as machine code. Nothing here knows about words or boards."""
