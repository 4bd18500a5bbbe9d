"""Exact counts of small spaces, and estimates of large ones."""
