"""Reading a game from its TOML file."""

import os
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from boardspace.disk.cache import DATA
from boardspace.disk.files import read_text
from boardspace.errors import BoardspaceError
from boardspace.game.rules import LETTER_PREMIUMS, WORD_PREMIUMS, Game

MAX_KINDS = 63
MAX_TILES = 1000
MAX_BLANKS = 6
MAX_SIDE = 25
MAX_RACK = 15
MAX_POINTS = 10_000  # keeps any score within 64 bits

GameLike = str | Path | None

_KEYS = ("name", "rack_size", "bingo", "blanks", "size", "board", "keep_capitals", "tiles")
_NAMES_OF_BLANKS = ("BLANK", "BLANC", "JOKER", "WILD", "COMOD", "SPACE")


def shipped_games() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in (DATA / "games").glob("*.toml")))


def choose_game(game: GameLike) -> GameLike:
    """Apply the environment's default. The result is None if nothing names a game."""
    return game or os.environ.get("BOARDSPACE_GAME") or None


def game_path(game: GameLike) -> Path:
    """The file of a shipped game, or else the path given."""
    game = choose_game(game) or "scrabble"
    return shipped_games().get(game if isinstance(game, str) else "", Path(game).expanduser())


def read_game(path: Path) -> Game:
    if not path.is_file():
        if Path(f"{path}.toml").is_file():
            raise BoardspaceError(f"There is no game file {path}. Did you mean {path}.toml?")
        raise BoardspaceError(
            f"There is no game file {path}, and no shipped game of that name. "
            f"The shipped games are {', '.join(shipped_games())}."
        )
    text = read_text(path, "the game file").replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _parse_game(tomllib.loads("\n".join(text.splitlines())), path.stem)
    except (ValueError, RecursionError) as error:
        problem = (
            f"it is not valid TOML: {error}. Each line is `key = value`; text goes in straight "
            'quotes, and so does a tile outside A to Z, such as "Ä".'
        )
    except BoardspaceError as error:
        problem = str(error)
    raise BoardspaceError(f"Cannot use the game file {path}: {problem}")


def _parse_game(fields: dict[str, Any], default_name: str) -> Game:
    if unknown := [key for key in fields if key not in _KEYS]:
        raise BoardspaceError(f"`{unknown[0]}` is not a setting. They are {', '.join(_KEYS)}.")
    name, keep_capitals = fields.get("name", default_name), fields.get("keep_capitals", False)
    if not isinstance(name, str):
        raise BoardspaceError("`name` must be text in quotes.")
    if not isinstance(keep_capitals, bool):
        raise BoardspaceError("`keep_capitals` must be true or false.")
    tiles = _parse_tiles(fields.get("tiles"))
    letters = sorted(tiles)
    game = Game(
        name=name,
        letters=tuple(letters),
        counts=tuple(tiles[letter][0] for letter in letters),
        values=tuple(tiles[letter][1] for letter in letters),
        blanks=_number(fields.get("blanks", 0), "`blanks`", 0, MAX_BLANKS),
        rack_size=_number(fields.get("rack_size"), "`rack_size`", 1, MAX_RACK),
        bingo=_number(fields.get("bingo", 0), "`bingo`", 0, MAX_POINTS),
        premiums=_parse_board(fields.get("board"), fields.get("size")),
        keep_capitals=keep_capitals,
    )
    if (total := sum(game.counts) + game.blanks) > MAX_TILES:
        raise BoardspaceError(f"it has {total:,} tiles, and the limit is {MAX_TILES:,}.")
    return game


def _number(value: object, what: str, least: int, most: int) -> int:
    if value is None:
        raise BoardspaceError(f"{what} is missing.")
    if isinstance(value, str):
        raise BoardspaceError(f"{what} is the text {value!r}. Write a number, without quotes.")
    if type(value) is not int or not least <= value <= most:
        raise BoardspaceError(
            f"{what} is {value!r}; it must be a whole number from {least} to the limit of {most:,}."
        )
    return value


def _parse_tiles(table: object) -> dict[str, tuple[int, int]]:
    example = "A = { count = 9, value = 1 }"
    if not isinstance(table, dict) or not table:
        raise BoardspaceError(f"it needs a [tiles] table with lines such as {example}.")
    if len(table) > MAX_KINDS:
        raise BoardspaceError(f"it has {len(table)} kinds of tile, and the limit is {MAX_KINDS}.")
    tiles = {}
    for key, tile in table.items():
        letter = unicodedata.normalize("NFC", key.upper())
        if key in _KEYS and not isinstance(tile, dict):
            raise BoardspaceError(f"`{key}` must come before the [tiles] line.")
        is_letter = letter[:1].isalpha() and all(map(_is_part_of_a_letter, letter))
        if not is_letter or letter.startswith(_NAMES_OF_BLANKS):
            raise BoardspaceError(f"the tile {key!r} is not a letter. Set blanks with `blanks`.")
        if letter in tiles:
            raise BoardspaceError(f"the tile {letter} is given twice.")
        if not isinstance(tile, dict) or set(tile) != {"count", "value"}:
            raise BoardspaceError(f"the tile {key} needs a count and a value, as in {example}.")
        tiles[letter] = (
            _number(tile["count"], f"the count of {key}", 0, MAX_TILES),
            _number(tile["value"], f"the value of {key}", 0, MAX_POINTS),
        )
    return tiles


def _is_part_of_a_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" or character == "·"  # Catalan has L·L


def _parse_board(rows: object, size: object) -> tuple[str, ...]:
    if rows is None:
        if size is None:
            return ()
        side = _number(size, "`size`", 1, MAX_SIDE)
        rows = ["." * side] * side
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BoardspaceError('`board` must be a list of rows, such as ["T.T", ".D.", "T.T"].')
    side = _number(len(rows), "the number of rows in `board`", 1, MAX_SIDE)
    if size not in (None, side):
        raise BoardspaceError(f"`size` is {size!r}, but `board` has {side} rows. Give only one.")
    if side % 2 == 0:
        raise BoardspaceError(f"the board's side is {side}; it must be odd, to have a centre.")
    for number, row in enumerate(rows, 1):
        if len(row) != side:
            raise BoardspaceError(f"row {number} of `board` has {len(row)} squares, not {side}.")
        if odd := set(row) - {".", *LETTER_PREMIUMS, *WORD_PREMIUMS}:
            raise BoardspaceError(
                f"row {number} of `board` has {min(odd)!r}. Use . for a plain square, "
                "d t q for letter premiums and D T Q for word premiums."
            )
    return tuple(rows)
