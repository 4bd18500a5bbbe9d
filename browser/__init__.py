"""Tests of the real page, in Chromium. `make test-browser` runs them."""
