"""The two-play engine: openings, their replies, and the ladder."""
