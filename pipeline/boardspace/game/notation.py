"""Writing squares."""


def square_name(row: int, column: int, down: bool = False) -> str:
    """`8D` for a play across from row 8, column D, and `D8` for one down. Both count from 0."""
    number, letter = str(row + 1), chr(ord("A") + column)
    return letter + number if down else number + letter
