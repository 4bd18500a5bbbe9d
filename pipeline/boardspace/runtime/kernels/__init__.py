"""Running Python functions as machine code.

Start at `kernel`; `records` has what one can be given. `loader` finds its saved code by `code_key`,
and `numba_bridge` compiles it if there is none. A `rehearsal` compiles on a second core.
"""
