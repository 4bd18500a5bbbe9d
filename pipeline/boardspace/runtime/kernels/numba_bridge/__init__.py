"""All that touches Numba, its internals included: look here when a new Numba breaks something.

`compiler` makes a kernel's object file, and `checked` runs it through plain Numba instead. The
`numba_` modules teach Numba our helpers, lanes and arguments; `lean_pipeline` and `remembering`
spare it work. None is imported to run a saved kernel.
"""
