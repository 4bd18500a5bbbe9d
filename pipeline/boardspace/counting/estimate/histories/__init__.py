"""Estimates of the sequences of plays, and so of games.

A *history* is a sequence of plays, held as a `timeline`. `walk_histories` and `grow_histories` are
the two methods, and both move by `history_steps`.
"""
