"""Count a whole small game by the plain rules of slow.py, with nothing but Python.

    python3 -m tests.support.slow_count tea

It prints what `boardspace count --format csv` does for the same files in tests/support/games.
"""

import argparse
import csv
import sys
import tomllib
from pathlib import Path

from tests.support.slow import Rules

GAMES = Path(__file__).parent / "games"


def main():
    names = sorted(path.stem for path in GAMES.glob("*.toml"))
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "game",
        help=f"one of {', '.join(names)}, of which medium and the deep ones need --tiles; or the "
        "path of your own .toml, with its .txt beside it, written as those are",
    )
    parser.add_argument("--tiles", type=int, metavar="N", help="stop at boards of N tiles")
    asked = parser.parse_args()
    if asked.tiles is not None and asked.tiles < 1:
        parser.error("--tiles must be at least 1")
    game = GAMES / f"{asked.game}.toml" if asked.game in names else Path(asked.game)
    if not (game.is_file() and game.with_suffix(".txt").is_file()):
        parser.error(f"{asked.game} is not a known game, nor a file with a .txt beside it")
    spec = tomllib.loads(game.read_text("utf-8-sig"))
    words = map(tuple, game.with_suffix(".txt").read_text("utf-8-sig").upper().split())
    columns = ["tiles", "boards", "sequences", "finished", "games"]
    writer = csv.DictWriter(sys.stdout, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(Rules.of(spec, words).by_tiles(asked.tiles))


if __name__ == "__main__":
    main()
