"""Word lists, and the index built from them."""
