"""How many boards there are: exactly for the first plays, and then as an estimate.

Start at `two_plays`, or at `count` for what lies beyond. docs/method explains the counts.
"""
