"""The exact count of the sequences and boards of three plays.

Start at `count_sequences`, and then `hubs`, which is one task. `cases` knows the spelling,
`weights` the board and the rack, and `slots` the bag; `linked` and `apart` do the sums. For boards,
`owners` gives a second set of weights, and `two_runs` counts the boards that those leave out.
docs/method/three-plays.md defines the nouns.
"""
