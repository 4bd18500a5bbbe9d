"""Solving one rack, many positions, and every rack."""
