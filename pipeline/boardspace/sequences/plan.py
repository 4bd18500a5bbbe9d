"""Deals the hubs out into tasks, so that those of a task leave much the same bag."""

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.sequences.catalogue import Company
from boardspace.sequences.hubs import Task
from boardspace.sequences.job import Job

_HUBS_PER_TASK = {Company.ALL: 400, Company.OPENINGS: 800, Company.NONE: 4000}


def plan_tasks(job: Job) -> list[Task]:
    """They depend on the board space alone. Each kind is spread evenly, for the progress's sake."""
    placed = []
    for company, hubs in _hubs_by_company(job).items():
        if len(hubs):
            pieces = -(-len(hubs) // _HUBS_PER_TASK[company])
            for i, some in enumerate(np.array_split(_by_bag(job, company, hubs), pieces)):
                placed.append(((i + 0.5) / pieces, Task(company, tuple(some.tolist()))))
    return [task for _, task in sorted(placed)]


def _hubs_by_company(job: Job) -> dict[Company, Array]:
    vocabulary = job.vocabulary()
    extensions, is_short = vocabulary.extensions, vocabulary.words.lengths <= job.game.rack_size + 1
    opens = vocabulary.opens | vocabulary.rest_opens.any(axis=1)
    extends = np.unique(extensions["outer"][vocabulary.opens[extensions["inner"]]])
    return {
        Company.ALL: np.flatnonzero(opens),
        Company.OPENINGS: np.flatnonzero(is_short & ~opens),
        Company.NONE: extends[~is_short[extends]],
    }


def _by_bag(job: Job, company: Company, hubs: Array) -> Array:
    """Sorted by what they leave of the plentiful letters first. Then a task has few classes."""
    words, left = job.vocabulary().words, job.letters_left(company, hubs)
    letters = np.argsort(job.game.counts, kind="stable")
    return hubs[np.lexsort([words.excess[hubs], *left.T[letters]])]
