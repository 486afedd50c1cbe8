"""A batch of calls on a Ray cluster. What a lost node was playing is played again elsewhere."""

import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit

from ..soccer.errors import RegistaError
from ..soccer.extras import missing_extra
from .travel import code_version, pack, unpack

try:
    import ray
except ModuleNotFoundError:
    raise missing_extra("--ray", "ray") from None

RETRIES = 5  # of a call whose worker died; one that kills every worker must end somewhere
CONNECT_SECONDS = 10.0


def _knock(address: str) -> None:
    """Ray would go on trying a wrong address for minutes."""
    try:
        place = urlsplit(address if "://" in address else f"//{address}")
        if not place.hostname or not place.port:
            raise ValueError
        socket.create_connection((place.hostname, place.port), CONNECT_SECONDS).close()
    except ValueError:
        raise RegistaError(f"--ray {address}: expected HOST:PORT, or auto") from None
    except OSError as error:
        raise RegistaError(f"--ray {address}: no cluster answers there ({error})") from None


def connect(address: str) -> None:
    """A process that has joined a cluster already stays in it."""
    if ray.is_initialized():
        return
    if address != "auto":
        _knock(address)
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, RuntimeError) as error:
        raise RegistaError(f"--ray {address}: {str(error).splitlines()[0]}") from None


_unpack_once = lru_cache(maxsize=1)(unpack)  # a worker links a batch's teams once


def _call(version: str, work: bytes, item: bytes) -> bytes:
    if version != code_version():
        raise RegistaError(f"the node {socket.gethostname()} has another version of Regista")
    function, shared = _unpack_once(work)
    return pack(function(shared, unpack(item)))


@cache
def _remote_call() -> Any:
    return ray.remote(num_cpus=1, max_retries=RETRIES)(_call)


def _as_if_local(error: BaseException) -> BaseException:
    if isinstance(error, ray.exceptions.RayTaskError):
        return error.cause if isinstance(error.cause, RegistaError) else error
    return RegistaError(f"the Ray cluster failed: {str(error).strip().splitlines()[0]}")


class Batch:
    def __init__(self, address: str, function: Callable[..., Any], shared: object) -> None:
        connect(address)
        self._work = ray.put(pack((function, shared)))
        self._running: set[Any] = set()

    def submit(self, item: object) -> Future[Any]:
        call = _remote_call().remote(code_version(), self._work, pack(item))
        self._running.add(call)
        result: Future[Any] = Future()

        def deliver(packed: Future[bytes]) -> None:
            self._running.discard(call)
            try:
                result.set_result(unpack(packed.result()))
            except Exception as error:
                is_rays = isinstance(error, ray.exceptions.RayError)
                result.set_exception(_as_if_local(error) if is_rays else error)

        call.future().add_done_callback(deliver)
        return result

    def close(self) -> None:
        for call in self._running.copy():
            ray.cancel(call)
