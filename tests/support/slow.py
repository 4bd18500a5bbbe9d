"""The rules, written as slowly and plainly as possible. It shares no code with the package.

A word is a tuple of letters. A board, and a play, is a frozenset of ((row, column), letter).
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, product

EMPTY = frozenset()
ACROSS, DOWN = (0, 1), (1, 0)


def run_through(letters, square, step):
    """The squares of the unbroken run of tiles through a square."""
    row, column = square
    while (row - step[0], column - step[1]) in letters:
        row, column = row - step[0], column - step[1]
    run = []
    while (row, column) in letters:
        run.append((row, column))
        row, column = row + step[0], column + step[1]
    return tuple(run)


def runs(board):
    """Those of two tiles or more."""
    letters = dict(board)
    firsts = [
        ((row, column), step)
        for (row, column), step in product(letters, (ACROSS, DOWN))
        if (row + step[0], column + step[1]) in letters
        and (row - step[0], column - step[1]) not in letters
    ]
    return [run_through(letters, square, step) for square, step in firsts]


def spelled(board, run):
    return tuple(map(dict(board).get, run))


@dataclass
class Rules:
    side: int
    rack_size: int
    blanks: int
    counts: dict
    words: frozenset

    @classmethod
    def of(cls, spec, words):
        """`spec` is the game file's contents."""
        counts = {letter: tile["count"] for letter, tile in spec["tiles"].items()}
        side = spec.get("size") or len(spec["board"])
        return cls(side, spec["rack_size"], spec.get("blanks", 0), counts, frozenset(words))

    @property
    def centre(self):
        return (self.side // 2, self.side // 2)

    def excess(self, letters):
        return sum(max(0, n - self.counts[letter]) for letter, n in Counter(letters).items())

    def fits(self, board):
        return self.excess(letter for _, letter in board) <= self.blanks

    def ways(self, board):
        """The sets of blank squares whose removal leaves no letter over its count."""
        return sum(
            self.excess(letter for _, letter in board - set(chosen)) == 0
            for size in range(self.blanks + 1)
            for chosen in combinations(board, size)
        )

    def anchors(self, board):
        """A play must put a tile on one of these squares."""
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        return {(r + i, c + j) for (r, c), _ in board for i, j in steps} or {self.centre}

    def is_play(self, board, play):
        """Whether new tiles, known to be in one line without a gap, may be played."""
        after = board | play
        return (
            1 <= len(play) <= self.rack_size
            and not self.anchors(board).isdisjoint(dict(play))
            and all(spelled(after, run) in self.words for run in runs(after))
            and self.fits(after)
        )

    def places(self, length):
        """Every row of so many squares, across and down."""
        for line, start in product(range(self.side), range(self.side - length + 1)):
            yield [(line, i) for i in range(start, start + length)]
            yield [(i, line) for i in range(start, start + length)]

    def plays(self, board):
        """Every play: try each word in each place that has an anchor."""
        letters, anchors, tried = dict(board), self.anchors(board), set()
        for length in set(map(len, self.words)):
            words = [word for word in self.words if len(word) == length]
            for squares, word in product(filter(anchors.intersection, self.places(length)), words):
                tiles = list(zip(squares, word, strict=True))
                if all(letters.get(square, letter) == letter for square, letter in tiles):
                    tried.add(frozenset(tiles) - board)
        return {play for play in tried if self.is_play(board, play)}

    def kind(self, opening, reply):
        """The kind of a reply to an across opening."""
        rows, columns = ({square[i] for square, _ in reply} for i in (0, 1))
        if rows == {self.centre[0]}:
            return "extend"
        if len(columns) > 1:
            return "parallel"
        return "hook" if self.centre[0] in rows else "cross"

    def totals(self, most):
        """The rows of `totals`, up to a number of plays."""
        level, seen, rows = Counter([EMPTY]), set(), []
        for plays in range(1, most + 1):
            following = Counter()
            for board, sequences in level.items():
                for play in self.plays(board):
                    following[board | play] += sequences
            level, ways = following, {board: self.ways(board) for board in following}
            rows.append(
                {
                    "plays": plays,
                    "sequences": level.total(),
                    "boards": len(level),
                    "new_boards": len(level.keys() - seen),
                    "sequences_with_blanks": sum(n * ways[board] for board, n in level.items()),
                    "boards_with_blanks": sum(ways.values()),
                }
            )
            seen |= level.keys()
        return rows

    def is_finished(self, board):
        """A tile is off the board, and either at most a rack is, or no play is left."""
        off = sum(self.counts.values()) + self.blanks - len(board)
        return off >= 1 and (off <= self.rack_size or not self.plays(board))

    def by_tiles(self, most=None, start=EMPTY):
        """A row for each size of board that can follow `start`, up to `most` tiles.

        Finished boards and games are counted only where there is no such limit.
        """
        sequences, rows = defaultdict(Counter, {len(start): Counter([start])}), []
        last = most or min(self.side**2, sum(self.counts.values()) + self.blanks)
        for tiles in range(len(start), last + 1):
            level = sequences.pop(tiles, Counter())  # plays add tiles, so no more will arrive
            for board, arrived in level.items():
                for play in self.plays(board) if tiles < last else ():
                    sequences[tiles + len(play)][board | play] += arrived
            if level and tiles > len(start):
                games = [n for board, n in level.items() if not most and self.is_finished(board)]
                rows.append(
                    {
                        "tiles": tiles,
                        "boards": len(level),
                        "sequences": level.total(),
                        "finished": None if most else len(games),
                        "games": None if most else sum(games),
                    }
                )
        return rows

    def hand_steps(self):
        """The ladder's first four steps."""
        steps, centre = [0, 0, 0, 0], self.side // 2

        def on_board(word, i):
            return centre - i >= 0 and centre - i + len(word) <= self.side

        for opening in (word for word in self.words if len(word) <= self.rack_size):
            places = sum(on_board(opening, i) for i in range(len(opening)))
            for letter, word in product(opening, self.words):
                holding = [i for i in range(len(word)) if word[i] == letter]
                inside = sum(on_board(word, i) for i in holding)
                steps[0] += len(opening) * bool(holding)
                steps[1] += len(opening) * len(holding)
                steps[2] += places * inside
                steps[3] += places * inside * (len(word) - 1 <= self.rack_size)
        return steps

    def name(self, board, play):
        """A play's square, and the squares of its whole word."""
        letters, squares = dict(board | play), sorted(dict(play))
        across = run_through(letters, squares[0], ACROSS)
        if squares[0][0] == squares[-1][0] and len(across) > 1:
            return f"{across[0][0] + 1}{chr(65 + across[0][1])}", across
        down = run_through(letters, squares[0], DOWN)
        return f"{chr(65 + down[0][1])}{down[0][0] + 1}", down


def score(spec, board, play, blanks):
    """`spec` is the game file's contents, and `blanks` the squares, old and new, that hold one."""
    letters, new = dict(board | play), dict(play)
    total = spec["bingo"] if len(play) == spec["rack_size"] else 0
    for run in runs(board | play):
        if any(square in new for square in run):
            points, times = 0, 1
            for row, column in run:
                premium = spec["board"][row][column] if (row, column) in new else "."
                value = spec["tiles"][letters[row, column]]["value"] * ((row, column) not in blanks)
                points += value * {"d": 2, "t": 3, "q": 4}.get(premium, 1)
                times *= {"D": 2, "T": 3, "Q": 4}.get(premium, 1)
            total += points * times
    return total
