"""The general play generator."""
