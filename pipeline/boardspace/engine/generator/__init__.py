"""The general play generator.

Start at `generator`. `search` is the kernel, `span_walk` finds its words, `recorders` keep its
plays, and `spans` and `bounds` let it skip the hopeless ones.
"""
