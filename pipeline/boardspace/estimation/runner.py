"""Runs an estimate's jobs, and keeps each result in a file named by all that decides it."""

import json
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from boardspace.disk.cache import code_digest, digest
from boardspace.disk.files import atomic
from boardspace.estimation.jobs import Job, Result, run_job
from boardspace.lexicon.index import Index
from boardspace.tables.stamps import FORMAT, parse_stamp
from boardspace.tasks.running import run_tasks


@dataclass(frozen=True)
class Runner:
    index: Index
    folder: Path
    workers: int | None
    scheduler: str | None

    def results(self, jobs: list[Job]) -> list[Result]:
        """Only the jobs that have no result yet are run."""
        paths = [self._path(job) for job in jobs]
        found = [parse_stamp(path.read_bytes(), path) if path.is_file() else {} for path in paths]
        if missing := [i for i, result in enumerate(found) if not result]:
            made = run_tasks(
                run_job,
                self.index,
                [jobs[i] for i in missing],
                label="runs",
                workers=self.workers,
                scheduler=self.scheduler,
            )
            with closing(made):  # so that no task outlives an interruption
                for i, result in zip(missing, made, strict=True):
                    found[i] = {"format": FORMAT, **result}
                    with atomic(paths[i]) as draft:
                        draft.write_text(json.dumps(found[i]))
        return found

    def result(self, job: Job) -> Result:
        return self.results([job])[0]

    def unfinished(self, jobs: list[Job]) -> list[Job]:
        return [job for job in jobs if not self._path(job).is_file()]

    def _path(self, job: Job) -> Path:
        key = digest(self.index.fingerprint, code_digest(run_job.__module__), job)
        return self.folder / f"{job.method}-{key[:24]}.json"
