"""Running tasks on a Dask cluster, whose workers share no disk with the client."""

import hashlib
import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import distributed
from distributed.utils import silence_logging_cmgr

from boardspace.disk.cache import code_digest
from boardspace.errors import BoardspaceError
from boardspace.notices import notice

_CONNECT_SECONDS = 3


class _Parcel(distributed.WorkerPlugin):
    """What all tasks share. The scheduler hands it once to each worker, late ones too."""

    idempotent = True

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.name = f"boardspace-{hashlib.sha256(data).hexdigest()}"

    @cached_property
    def contents(self) -> Any:
        return pickle.loads(self.data)


@contextmanager
def on_cluster(
    address: str, function: Callable[[Any, Any], Any], shared: object
) -> Iterator[tuple[Callable[[Any], Future[Any]], int]]:
    """Give a way to submit a task, and the number of threads that the cluster has."""
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BoardspaceError(
            f"Cannot reach a Dask scheduler at {address}. Start one with `dask scheduler`, and "
            "give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from error
    with silence_logging_cmgr(logging.CRITICAL), client:  # Dask logs a lost peer as a traceback
        if not (threads := sum(client.nthreads().values())):
            notice(f"Waiting for a worker. Start one with `dask worker {address}`.")
        parcel, executor = _Parcel(pickle.dumps(shared)), client.get_executor(pure=False)
        version = code_digest(function.__module__)
        try:
            client.register_plugin(parcel)
            yield lambda task: executor.submit(_run, function, version, parcel.name, task), threads
        except (ImportError, distributed.KilledWorker, distributed.CancelledError) as error:
            raise BoardspaceError(
                f"The cluster at {address} could not finish a task ({error!r}). Its scheduler and "
                "workers must stay up, with this version of boardspace. Finished work is kept."
            ) from error
        finally:
            executor.shutdown(wait=False)


def _run(function: Callable[[Any, Any], Any], version: str, parcel: str, task: object) -> Any:
    worker: Any = distributed.get_worker()
    if code_digest(function.__module__) != version:
        raise BoardspaceError(
            f"The worker at {worker.address} has another version of boardspace. Install the same "
            "one everywhere, and start the workers again."
        )
    return function(worker.plugins[parcel].contents, task)
