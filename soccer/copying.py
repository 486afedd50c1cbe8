"""Copying one record over another of its kind, in compiled code and in Python."""

from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic, overload

from .records import Record, raw_bytes


def copy_record(target: Record, source: Record) -> None:
    raw_bytes(target)[:] = raw_bytes(source)


@intrinsic
def _copy_memory(_typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, *values, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return types.none(target, source), generate


@overload(copy_record)
def _copy_record_compiled(target: Any, source: Any) -> Any:
    return (lambda target, source: _copy_memory(target, source)) if target == source else None
