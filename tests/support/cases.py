"""Games for tests: the small ones whose answers are known, and seeded random ones."""

import json
import os
import random
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.slow import Rules

GAMES = Path(__file__).parent / "games"
SMALL_GAMES = sorted(path.stem for path in GAMES.glob("*.toml"))


@dataclass
class Case:
    """One game, as files for the package and as rules for the slow generator."""

    lexicon: Path
    game: Path
    rules: Rules
    spec: dict

    @property
    def source(self):
        return {"lexicon": self.lexicon, "game": self.game}

    @property
    def options(self):
        return ["--lexicon", str(self.lexicon), "--game", str(self.game)]


def seeds(count, quick):
    """`make test` tries the first `quick` of them, and `make test-slow` the rest."""
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(count)]


def new_cache(folder):
    """A cache with no index in it. It links to the kernels, which take long to compile."""
    kernels = Path(os.environ["BOARDSPACE_CACHE"], "kernels")
    kernels.mkdir(exist_ok=True)
    folder.mkdir()
    (folder / "kernels").symlink_to(kernels)
    return folder


def written(word):
    return "".join(letter if len(letter) == 1 else f"[{letter}]" for letter in word)


def known(name):
    return json.loads((GAMES / f"{name}.json").read_text())


def exact_measures(name):
    """What is known of a small game, by the `measure` and `n` of the table `estimates`."""
    answers = known(name)
    exact = {("total", None): answers["total"]}
    exact |= {("tiles", int(n)): boards for n, boards in answers["boards_by_tiles"].items()}
    for row in answers.get("totals", ()):
        exact |= {(measure, row["plays"]): row[measure] for measure in ("sequences", "boards")}
    if rows := answers.get("by_tiles"):
        exact |= {("sequences_by_tiles", row["tiles"]): row["sequences"] for row in rows}
        exact |= {(m, None): sum(row[m] for row in rows) for m in ("finished", "games")}
    return exact


def small_game(name):
    lexicon = GAMES / f"{name}.txt"
    return _case(lexicon, GAMES / f"{name}.toml", map(tuple, lexicon.read_text().split()))


def random_game(seed, folder):
    """0 to 4 blanks, letters that run out, tiles of several letters, and racks of any width."""
    rng = random.Random(seed)
    letters = rng.sample(["A", "B", "CH", "E", "LL", "Ñ"], rng.randint(2, 4))
    side, rack = rng.choice([3, 5, 5, 7]), rng.choice([2, 3, 3, 4, 4, 5, 6])
    sizes = [2, 2, 2, 3, 3, 4, 4, 5, 6, 8]
    words = {tuple(rng.choices(letters, k=rng.choice(sizes))) for _ in range(rng.randint(4, 10))}
    for word in rng.sample(sorted(words), min(4, len(words))):  # so that some words extend others
        extra = tuple(rng.choices(letters, k=rng.choice([1, 1, 2])))
        words.add(rng.choice([word + extra, extra + word, extra + word + extra]))
    rows = ["".join(rng.choices(".dtqDTQ", [12, 2, 1, 1, 2, 1, 1], k=side)) for _ in range(side)]
    lines = [f"rack_size = {rack}", f"blanks = {seed % 5}", f"bingo = {rng.choice([0, 7, 50])}"]
    lines += [f"board = {json.dumps(rows)}", "[tiles]"]
    for letter in letters:
        count, value = rng.choice([0, 1, 1, 2, 2, 3, 5, 9]), rng.randint(0, 9)
        lines.append(f'"{letter}" = {{ count = {count}, value = {value} }}')
    lexicon, game = folder / "random.txt", folder / "random.toml"
    lexicon.write_text("".join("".join(word) + "\n" for word in sorted(words)), "utf-8")
    game.write_text("\n".join(lines), "utf-8")
    return _case(lexicon, game, words)


def _case(lexicon, game, words):
    spec = tomllib.loads(game.read_text("utf-8"))
    return Case(lexicon, game, Rules.of(spec, words), spec)


def label(letter, blank=False):
    return written([letter.lower() if blank else letter])


def needed_blanks(case, board):
    """The squares of the tiles that are beyond their letters' counts."""
    places = {x: sorted(at for at, letter in board if letter == x) for x in case.rules.counts}
    return {at for letter, count in case.rules.counts.items() for at in places[letter][count:]}


def cgp(case, board, blanks=()):
    letters, span = dict(board), range(case.rules.side)
    rows = (
        "".join(label(letters[r, c], (r, c) in blanks) if (r, c) in letters else "." for c in span)
        for r in span
    )
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows))
