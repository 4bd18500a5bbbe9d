"""Positions from seeded games in which each turn draws a fresh rack and makes its best play."""

from itertools import count

import boardspace


def positions(index: boardspace.Index, wanted: int) -> list[tuple[boardspace.Board, str]]:
    found: list[tuple[boardspace.Board, str]] = []
    board = empty = boardspace.make_board(lexicon=index)
    for seed in count():
        if len(found) == wanted:
            break
        solution = boardspace.solve(board=board, draw=True, seed=seed, lexicon=index)
        found.append((board, solution.rack))
        going = solution.plays and len(solution.rack) == index.game.rack_size
        board = solution.board if going and solution.board else empty
        if sum(map(str.isalpha, board.cgp)) == sum(index.game.counts) + index.game.blanks:
            board = empty
    return found
