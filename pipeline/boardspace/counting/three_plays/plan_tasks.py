"""Deals the hubs out into tasks, so that those of a task leave much the same bag."""

import numpy as np

from boardspace.counting.three_plays.catalogue import Company
from boardspace.counting.three_plays.hub_tables import HubTables
from boardspace.counting.three_plays.hubs import HubTask
from boardspace.runtime.kernels.records import Array

_HUBS_PER_TASK = {Company.ALL: 128, Company.OPENINGS: 256, Company.NONE: 4000}


def plan_tasks(tables: HubTables) -> list[HubTask]:
    """They depend on the board space alone. Each kind is spread evenly, for the progress's sake."""
    placed = []
    for company, hubs in _hubs_by_company(tables).items():
        if len(hubs):
            pieces = -(-len(hubs) // _HUBS_PER_TASK[company])
            for i, some in enumerate(np.array_split(_by_bag(tables, company, hubs), pieces)):
                placed.append(((i + 0.5) / pieces, HubTask(company, tuple(some.tolist()))))
    return [task for _, task in sorted(placed)]


def _hubs_by_company(tables: HubTables) -> dict[Company, Array]:
    vocabulary = tables.vocabulary()
    extensions = vocabulary.extensions
    is_short = vocabulary.words.lengths <= tables.game.rack_size + 1
    opens = vocabulary.opens | vocabulary.rest_opens.any(axis=1)
    extends = np.unique(extensions["outer"][vocabulary.opens[extensions["inner"]]])
    return {
        Company.ALL: np.flatnonzero(opens),
        Company.OPENINGS: np.flatnonzero(is_short & ~opens),
        Company.NONE: extends[~is_short[extends]],
    }


def _by_bag(tables: HubTables, company: Company, hubs: Array) -> Array:
    """Family by family, and by the plentiful letters first. Then a task has few classes."""
    (spare, of_family), left = tables.family_keys(company, hubs), tables.letters_left(company, hubs)
    letters = np.argsort(tables.game.counts, kind="stable")
    return hubs[np.lexsort([*left.T[letters], -spare, *of_family.T[letters]])]
