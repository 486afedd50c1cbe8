"""From a page's request to a call of an `on_...` method, with its arguments checked."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeVar, get_type_hints

import msgspec

from ..soccer.errors import RegistaError

Handler = TypeVar("Handler", bound=Callable[..., Any])

_slow: set[Callable[..., Any]] = set()


class Request(msgspec.Struct):
    id: int
    do: str
    arguments: dict[str, Any] = {}


def slow(handler: Handler) -> Handler:
    """Marks a handler that runs beside the show's thread, so that the game goes on meanwhile."""
    _slow.add(handler)
    return handler


@cache
def _arguments_of(function: Callable[..., Any]) -> type[msgspec.Struct]:
    hints = get_type_hints(function, include_extras=True)
    _self, _tab, *parameters = inspect.signature(function).parameters.values()
    fields: list[Any] = [
        (one.name, hints[one.name], *([] if one.default is one.empty else [one.default]))
        for one in parameters
    ]
    return msgspec.defstruct("Arguments", fields, forbid_unknown_fields=True)


def prepare(request: Request, tab: int, owners: Sequence[object]) -> tuple[Callable[[], Any], bool]:
    """The call, and whether it is `slow`."""
    for owner in owners:
        if method := getattr(owner, f"on_{request.do}", None):
            try:
                given = msgspec.convert(request.arguments, _arguments_of(method.__func__))
            except msgspec.ValidationError as error:
                raise RegistaError(f"{request.do}: {error}") from None
            return partial(method, tab, *msgspec.structs.astuple(given)), method.__func__ in _slow
    raise RegistaError(f"this page cannot {request.do}")
