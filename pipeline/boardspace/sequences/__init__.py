"""The exact count of the sequences of three plays. docs/sequences.md explains the method."""
