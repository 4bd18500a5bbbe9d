"""`make results`: ENABLE's small tables as CSV in data/results, and the README's chart."""
