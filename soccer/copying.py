"""Copying one record over another of its kind, from within compiled code."""

from collections.abc import Callable
from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic

from .compiled import JIT
from .records import raw_bytes


def _copy_interpreted(target: object, source: object) -> None:
    raw_bytes(target)[:] = raw_bytes(source)


@intrinsic
def _copy_native(_typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, *values, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), generate) if target == source else None


# Takes the target, then the source.
copy_record: Callable[[Any, Any], None] = _copy_native if JIT else _copy_interpreted
