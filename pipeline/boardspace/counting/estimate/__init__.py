"""Estimates of the boards and games that cannot be counted.

Start at `estimate`. The methods are `walk`, `growth` and `playouts`, and the first two move by
`steps`. `histories/` has the same two for games. docs/method/estimate.md explains them all.
"""
