"""Numbering, listing, checking and storing boards."""
