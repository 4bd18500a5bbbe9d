"""Exact counts from any position, by a search that keeps every board.

Start at `search_by_tiles` or `search_by_plays`, which steer a `board_search`. `board_set` holds its
boards, and `search_forecast` says beforehand how many they will be.
"""
