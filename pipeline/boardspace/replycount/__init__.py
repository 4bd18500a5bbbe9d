"""Exact tables over all replies, without listing them: by reply word, and the best of each."""
