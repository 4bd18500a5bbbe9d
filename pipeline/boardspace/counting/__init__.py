"""Exact counts beyond two plays."""
