"""Getting a site ready, so that no request waits for a kernel to compile or an index to build."""

from contextlib import nullcontext

from boardspace.boards.check import check
from boardspace.boards.show import show
from boardspace.engine.index.toy_index import toy_index
from boardspace.play.equity.open_leaves import is_learned
from boardspace.play.equity.turns import Leaves
from boardspace.play.solve.solve import solve
from boardspace.runtime.kernels.rehearsal import rehearsing
from boardspace.runtime.notices import hold_notices
from boardspace.ui.site.board_routes import list_replies
from boardspace.ui.site.fields import Fields
from boardspace.ui.site.site import Site
from boardspace.ui.site.solve_routes import solve_rack
from boardspace.ui.site.word_routes import list_words, look_up_word

_LONGEST_WAIT = 60  # seconds, after which the boards go on being counted behind the page


def warm_up(site: Site) -> None:
    """Solving and word study work on return. Leaves that must be learned follow later."""
    with rehearsing(_rehearse_boards) if site.game.side else nullcontext():
        _solve_and_study(site)
        site.numbering.start(lambda: _number_boards(site))
        site.numbering.wait(_LONGEST_WAIT)
    at_hand = not site.game.side or site.leaves_file is not None or is_learned(site.index)
    site.leaves.start(lambda: _open_leaves(site))
    site.leaves.wait(None if at_hand else 0)


def _solve_and_study(site: Site) -> None:
    tile = site.game.labels[0]
    with hold_notices():
        solve_rack(site, Fields({"rack": tile, "pattern": f"{tile}*"}))
        look_up_word(site, Fields({"word": tile * 2}))
        list_words(site, Fields({"pattern": "?*", "anagram": "??", "with": tile}))
        list_words(site, Fields({"pattern": "?*"}))
        if site.game.side:
            solve(tile, board="empty", lexicon=site.index)  # a review's search


def _rehearse_boards() -> None:
    """It leaves out `check`, whose kernels the site compiles while this is still at work."""
    site = Site(toy_index())
    first, _ = show([0, site.count_boards() - 1], lexicon=site.index)
    list_replies(site, Fields({"opening": first.plays[0], "kind": "cross"}))


def _number_boards(site: Site) -> int:
    size = site.count_boards()
    check(["empty"], lexicon=site.index, workers=1)  # a game with no openings has verdicts too
    for found in show([0, size - 1] if size else [], lexicon=site.index):
        check(found.board, lexicon=site.index, workers=1)
        list_replies(site, Fields({"opening": found.plays[0], "kind": "cross"}))
    return size


def _open_leaves(site: Site) -> Leaves:
    leaves = site.open_leaves()
    rack, index = site.game.labels[0], site.index
    with hold_notices():
        solve(rack, board="empty", top=1, rank="equity", leaves=site.leaves_file, lexicon=index)
    return leaves
