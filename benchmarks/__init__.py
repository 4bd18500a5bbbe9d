"""Speed, measured on this machine. See docs/benchmarks.md."""
