"""SQL over the tables of one run, or of all."""
