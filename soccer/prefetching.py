"""Asking the processor to start loading a record that compiled code will soon read."""

from collections.abc import Callable
from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic

from .compiled import JIT

_READ, _KEEP_NEAR, _DATA = 0, 3, 1


@intrinsic
def _prefetch_native(_typing: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        hints = [cgutils.int32_t(hint) for hint in (_READ, _KEEP_NEAR, _DATA)]
        arguments = [builder.bitcast(values[0], cgutils.voidptr_t), *hints]
        kind = cgutils.ir.FunctionType(cgutils.ir.VoidType(), [one.type for one in arguments])
        builder.call(
            cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), arguments
        )
        return context.get_dummy_value()

    return types.none(record), generate


prefetch: Callable[[Any], None] = _prefetch_native if JIT else lambda _record: None
