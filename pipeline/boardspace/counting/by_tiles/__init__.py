"""The exact count of the boards of a few tiles, shape by shape, with no set of boards.

Start at `shape_tasks`, which `count_by_shapes` runs. `polyominoes` lists the shapes, `fillings`
fills one with words, and `build_orders` says in how many ways each filling can be played.
docs/method/counting.md defines the nouns.
"""
