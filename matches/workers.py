"""Who plays a batch of matches: this machine's cores, or a Ray cluster."""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from itertools import islice
from typing import Any, TypeVar

from ..soccer.extras import missing_extra

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

Submit = Callable[[Any], Future[Any]]

CLUSTER_JOBS = 2000  # on offer at once; Ray runs one a core, and can grow a cluster for the rest


def check_ray(address: str | None) -> None:
    """To miss Ray now, and not after the teams have been compiled."""
    if address is not None and find_spec("ray") is None:
        raise missing_extra("--ray", "ray")


@dataclass(frozen=True)
class Workers:
    """Calls `function(shared, item)` for each item, which must leave `shared` as it is.

    For a cluster the function is a module's own, and the rest can be pickled or holds `Team`s.
    """

    jobs: int | None = None  # at once; by default, one a core
    ray: str | None = None  # a cluster's address

    def __post_init__(self) -> None:
        check_ray(self.ray)

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        """The results in the order of their items, whoever finishes first."""
        early: dict[int, Result] = {}
        due = 0
        with closing(self.as_finished(function, shared, items)) as finished:
            for index, result in finished:
                early[index] = result
                while due in early:
                    yield early.pop(due)
                    due += 1

    def as_finished(
        self,
        function: Callable[[Shared, Item], Result],
        shared: Shared,
        items: Iterable[Item],
        over: threading.Event | None = None,
    ) -> Generator[tuple[int, Result], None, None]:
        """Each item's index and result. `over` is set when no more are wanted."""
        jobs = self.jobs or (CLUSTER_JOBS if self.ray is not None else os.cpu_count() or 1)
        waiting = enumerate(items)
        with self._hired(function, shared, jobs) as submit:
            try:
                running = {submit(item): index for index, item in islice(waiting, jobs)}
                while running:
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        finished = running.pop(future), future.result()
                        running |= {submit(item): index for index, item in islice(waiting, 1)}
                        yield finished
            finally:
                if over:
                    over.set()

    @contextmanager
    def _hired(self, function: Callable[..., Any], shared: object, jobs: int) -> Iterator[Submit]:
        if self.ray is None:
            with ThreadPoolExecutor(jobs) as pool:  # compiled code releases the GIL
                yield partial(pool.submit, function, shared)
        else:
            from .cluster import Batch  # it loads our players, which not every series needs

            with closing(Batch(self.ray, function, shared)) as batch:
                yield batch.submit
