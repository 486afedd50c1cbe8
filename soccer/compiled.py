"""`@compiled`, the one wrapper around numba, and calls to code that is compiled apart.

With NUMBA_DISABLE_JIT=1 everything here falls back to plain Python.
"""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.core import cgutils, sigutils, types
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic

from .code_cache import SourceKeyedCache
from .records import raw_bytes

Function = TypeVar("Function", bound=Callable[..., Any])

JIT = not numba.config.DISABLE_JIT
_PACKAGE = __name__.partition(".")[0]
_SCALARS = {bool: types.boolean, int: types.int64, float: types.float64, complex: types.complex128}


def _declared_type(hint: Any, given: Any) -> Any:
    if isinstance(hint, type):
        for scalar, numba_type in _SCALARS.items():
            if issubclass(hint, scalar):
                return numba_type
    return given


class _Dispatcher(CPUDispatcher):
    """Takes scalar arguments as annotated, so that a constant never compiles a second copy."""

    def compile(self, sig: Any) -> Any:
        given, _ = sigutils.normalize_signature(sig)
        hints = get_type_hints(self.py_func)
        names = inspect.signature(self.py_func).parameters
        pairs = zip(names, given, strict=True)
        return super().compile(tuple(_declared_type(hints.get(n), t) for n, t in pairs))


def _compile(function: Function, allocates: bool = False, inline: bool = False) -> Function:
    if not JIT:
        return function
    ours = function.__module__.partition(".")[0] == _PACKAGE
    flags = {
        "nopython": True,
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "boundscheck": bool(numba.config.BOUNDSCHECK) or not ours,
        "_nrt": allocates,
        "forceinline": inline,
    }
    dispatcher = _Dispatcher(function, targetoptions=flags)
    # We cannot tell what a user's own module reaches, so its code is compiled at each start.
    if ours:
        dispatcher._cache = SourceKeyedCache(function, flags)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    """Compile on first use. The function cannot allocate, so it pays for no reference counts."""
    return _compile(function)


def inlined(function: Function) -> Function:
    """As `compiled`, and copied into every caller: for the body of a hot loop."""
    return _compile(function, inline=True)


def compiled_allocating(function: Function) -> Function:
    """As `compiled`, for code outside the match loop that makes arrays."""
    return _compile(function, allocates=True)


_record_type = cache(numba.from_dtype)  # for a match, it takes as long as 100 of its cycles


def _type_of(value: object) -> Any:
    return _record_type(value.dtype) if isinstance(value, np.record) else numba.typeof(value)


def bind(function: Callable[..., Any], *leading: object) -> Callable[..., Any]:
    """Compile now, and fix the leading arguments for calls that cost under a microsecond.

    A plain call spends 10 µs and more on recognising large records. Any remaining parameters must
    be annotated as scalars.
    """
    if not JIT:
        return partial(function, *leading)
    dispatcher: Any = function
    scalars = len(inspect.signature(dispatcher.py_func).parameters) - len(leading)
    entry = dispatcher.compile((*map(_type_of, leading), *[types.none] * scalars))
    return partial(entry, *(raw_bytes(v) if isinstance(v, np.record) else v for v in leading))


_linked: dict[int, Callable[..., None]] = {}  # also keeps the machine code alive


def address_of(function: Callable[..., None], *examples: object) -> int:
    """Compile a procedure for arguments like `examples`, and give a handle for `call_address`."""
    address = id(function)
    if JIT:
        dispatcher: Any = function if isinstance(function, CPUDispatcher) else compiled(function)
        arguments = tuple(map(_type_of, examples))
        dispatcher.compile(arguments)
        code = dispatcher.overloads[arguments]
        if code.signature.return_type != types.none:
            raise TypeError(f"{function.__name__} must not return a value")
        address = code.library.get_pointer_to_function(code.fndesc.llvm_func_name)
        function = dispatcher
    _linked[address] = function
    return address


def _call_interpreted(address: int, first: object, second: object) -> None:
    _linked[address](first, second)


@intrinsic
def _call_native(_typing: Any, address: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        convention, arguments = context.call_conv, (first, second)
        pointer_type = convention.get_function_type(types.none, arguments).as_pointer()
        callee = builder.inttoptr(values[0], pointer_type)
        status, _ = convention.call_function(builder, callee, types.none, arguments, values[1:])
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return types.none(types.int64, first, second), generate


# Runs the two-argument procedure behind a handle; its exceptions pass through.
call_address: Callable[[int, Any, Any], None] = _call_native if JIT else _call_interpreted
