"""Whether a game can end on a board."""

from typing import Any

from boardspace.runtime.kernels.helper import helper


@helper
def is_finished(tiles: Any, bag_size: int, rack_size: int, no_play_left: Any) -> Any:
    """Of a reachable board of so many `tiles`, or of each in an array.

    Some tile is off it, since only one player goes out. Either one rack can hold all such tiles,
    or no play can be made with any of them.
    """
    off_the_board = bag_size - tiles
    return (off_the_board >= 1) & ((off_the_board <= rack_size) | no_play_left)
