"""The local site: a thin layer over the library, as the command line is."""
