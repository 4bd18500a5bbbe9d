"""Where the values of leaves come from: a file, or else self-play, whose result is cached."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from boardspace.engine.generator.generator import Generator
from boardspace.engine.generator.recorders import Best
from boardspace.engine.index.index import Index
from boardspace.engine.index.toy_index import toy_index
from boardspace.game.game import Game
from boardspace.play.equity.learn import learn
from boardspace.play.equity.leave_files import read_leaves
from boardspace.play.equity.leave_model import Model
from boardspace.play.equity.self_play import GameTable, turns_at
from boardspace.play.equity.turns import Leaves
from boardspace.runtime.disk.array_cache import cached_arrays
from boardspace.runtime.disk.cache import cache_folder, code_digest, digest
from boardspace.runtime.kernels.rehearsal import rehearsing
from boardspace.runtime.notices import notice
from boardspace.runtime.tasks.run_tasks import worker_count

_FORMAT = 1
_learned: WeakKeyDictionary[Index, Model] = WeakKeyDictionary()


def open_leaves(
    index: Index,
    file: str | Path | None = None,
    workers: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Leaves:
    """The values in a file, or else the learned ones, which takes a while the first time.

    While they are learned, `progress` is told the share that is done, from 0 to 1.
    """
    index.game.require_board("value leaves")
    threads = worker_count(workers)
    if file is not None:
        return _read(index.game, file)

    def build() -> Model:
        notice(
            f"Learning what leaves are worth in {index.game_name} with {index.lexicon_name}. "
            "This is done once, and can take a minute."
        )
        with rehearsing(_rehearse_search, threads):
            model = learn(index, threads, progress)
        if progress:
            progress(1.0)
        return model

    if index not in _learned:
        _learned[index] = cached_arrays(_folder(index), Model, build)
    return _learned[index]


def is_learned(index: Index) -> bool:
    """Whether `open_leaves` has the values at hand, and will not have to learn them."""
    return index in _learned or (_folder(index) / "arrays").is_dir()


def _rehearse_search() -> None:
    """Learning compiles several small kernels before it comes to this large one."""
    index = toy_index()
    list(Generator(index, Best).rack_plays(*turns_at([GameTable(index.game, 0)])))


def _folder(index: Index) -> Path:
    game = index.game
    rules = index.fingerprint, game.values, game.bingo, game.premiums, game.exchange_bag
    return (
        cache_folder() / "leaves" / f"{_FORMAT}-{digest(rules, code_digest(learn.__module__))[:32]}"
    )


def _read(game: Game, file: str | Path) -> Leaves:
    try:
        status = Path(file).expanduser().stat()
    except (OSError, TypeError, ValueError, RuntimeError):
        return read_leaves(game, file)  # which names the cause
    version = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return _read_once(game, file, (version, game.alphabet.order))  # equal games may differ in that


@lru_cache(maxsize=4)
def _read_once(game: Game, file: str | Path, version: object) -> Leaves:
    return read_leaves(game, file)
