"""Reviewing game records."""

import random
from pathlib import Path

import boardspace
from benchmarks.measuring import Bench, report

_GAMES = 1000


class _Game:
    """Two players who take the top score, from a seeded bag."""

    def __init__(self, index: boardspace.Index, seed: int) -> None:
        self.board = boardspace.make_board(lexicon=index)
        self._bag = random.Random(seed).sample(self.board.unseen, len(self.board.unseen))
        self._size = index.game.rack_size
        self.racks = [self._refilled(""), self._refilled("")]
        self._totals, self._passes = [0, 0], 0
        self.lines: list[str] = []

    @property
    def seat(self) -> int:
        return len(self.lines) % 2

    @property
    def is_over(self) -> bool:
        return self._passes == 2 or not all(self.racks)

    def move(self, play: tuple[str, int, str] | None) -> None:
        seat, rack = self.seat, self.racks[self.seat]
        text, score, leave = play or ("-", 0, rack)
        self.board = self.board.play(text) if play else self.board
        self._passes = 0 if play else self._passes + 1
        self._totals[seat] += score
        self.racks[seat] = self._refilled(leave)
        self.lines.append(f">{('ann', 'bo')[seat]}: {rack} {text} +{score} {self._totals[seat]}\n")

    def _refilled(self, leave: str) -> str:
        drawn, self._bag = (
            self._bag[: self._size - len(leave)],
            self._bag[self._size - len(leave) :],
        )
        return leave + "".join(drawn)


def write_games(index: boardspace.Index, folder: Path, count: int) -> None:
    going = games = [_Game(index, seed) for seed in range(count)]
    while going := [game for game in going if not game.is_over]:
        positions = [(game.board, game.racks[game.seat]) for game in going]
        table = boardspace.solve_positions(positions, best=True, lexicon=index)
        plays = {
            row["position"]: (f"{row['square']} {row['word']}", row["score"], row["leave"])
            for row in table.sort_by([("word", "ascending"), ("square", "ascending")]).to_pylist()
        }
        for number, game in enumerate(going):
            game.move(plays.get(number))
    folder.mkdir()
    for number, game in enumerate(games):
        (folder / f"{number:04}.gcg").write_text("".join(game.lines), "utf-8")


def run(bench: Bench) -> None:
    index = boardspace.open_index()
    write_games(index, bench.folder / "games", _GAMES)
    losses = boardspace.review(bench.folder / "games", lexicon=index)["equity_lost"].to_pylist()
    if any(loss is None or loss < 0 for loss in losses):
        raise RuntimeError("a legal move from a whole rack is not judged, or beats the best")
    usage = bench.command("review", "games", "--save", "turns.parquet", times=3)
    report(f"review, {_GAMES:,} games of {len(losses):,} turns", usage, "30 CPU s")
    report("  as score sheets", bench.command("review", "games", times=1))
    report("review, one game", bench.command("review", "games/0000.gcg"))
