"""Decorators for loops that numba compiles. The machine code is kept on disk, and releases the interpreter.

Compiled code cannot allocate, so its caller hands it every array. `compiled` and `inlined` may reorder arithmetic and
assume that no number is infinite or NaN. Their `_exactly` forms keep to IEEE 754, and should call only each other.
"""

import hashlib
import logging
import os
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

from geisterschreck.messages import Message

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "_nrt": False,  # reference counting would take most of the time
    "forceinline": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,  # they serve array expressions
}


def compiled(function: Function) -> Function:
    return _cached(function, fastmath=True)


def compiled_exactly(function: Function) -> Function:
    return _cached(function, fastmath=False)


def inlined(function: Function) -> Function:
    """Only compiled code can call it, which saves compiling a way in from Python."""
    return cast(Function, _dispatcher(function, fastmath=True, no_cpython_wrapper=True))


def subroutine(function: Function) -> Function:
    """Like `inlined`, for a function so large that a copy in each caller would make compiling slow."""
    return cast(Function, _dispatcher(function, fastmath=True, no_cpython_wrapper=True, forceinline=False))


def inlined_exactly(function: Function) -> Function:
    return cast(Function, _dispatcher(function, fastmath=False, no_cpython_wrapper=True))


def _dispatcher(function: Callable[..., Any], **options: Any) -> Any:
    dispatcher: Any = numba.njit(**_OPTIONS | options)(function)
    template = dispatcher.get_call_template
    # numba would compile the function anew for each constant that it is called with.
    dispatcher.get_call_template = lambda kinds, named: template(tuple(map(numba.types.unliteral, kinds)), named)
    return dispatcher


def _cached(function: Function, fastmath: bool) -> Function:
    dispatcher = _dispatcher(function, fastmath=fastmath)
    with suppress(RuntimeError):  # no folder for the cache can be written
        dispatcher._cache = _CodeCache(function)  # type: ignore[no-untyped-call]
    return cast(Function, dispatcher)


class _CodeCache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # numba would first import all that it needs to compile, which takes as long as drawing a picture.
        code = None
        with self._guard_against_spurious_io_errors():
            try:
                code = self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
            except (AttributeError, ImportError):  # an older version's cache names a class that is gone
                self.flush()  # type: ignore[no-untyped-call]
        if code is None:
            _announce()
        return code

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # on a full disk, it is compiled again next time
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        # numba itself notices only changes in the function's own file.
        digest = hashlib.sha256(_source(__file__))
        for ingredient in _ingredients(self._py_func, set()):
            digest.update(ingredient)
        return super()._index_key(sig, codegen), _field_names(sig), digest.digest()  # type: ignore[no-untyped-call]


@cache
def _announce() -> None:
    logging.getLogger("geisterschreck").warning(Message("compiling"))


def _ingredients(value: Any, met: set[FunctionType]) -> Iterator[bytes]:
    """Give what machine code is made from: the files of the functions that it calls, and the constants they read."""
    value = getattr(value, "py_func", value)
    if isinstance(value, FunctionType):
        if value not in met:
            met.add(value)
            yield _source(value.__code__.co_filename)
            for used in (value.__defaults__, *_named(_names_in(value.__code__), value.__globals__, set())):
                yield from _ingredients(used, met)
    elif isinstance(value, type) or callable(value):
        yield repr((getattr(value, "__name__", ""), getattr(value, "_fields", ()))).encode()
    elif isinstance(value, tuple):
        yield repr((len(value), getattr(value, "_fields", ()))).encode()
        for each in value:
            yield from _ingredients(each, met)
    else:
        yield pickle.dumps(value)


def _named(names: list[str], namespace: dict[str, Any], met: set[ModuleType]) -> Iterator[Any]:
    for value in [namespace[name] for name in names if name in namespace]:
        if not isinstance(value, ModuleType):
            yield value
        elif value not in met and value.__name__.partition(".")[0] not in ("math", "numba", "numpy"):
            yield from _named(names, vars(value), met | {value})


def _names_in(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _names_in(each)]
    return [*code.co_names, *inner]


def _field_names(kinds: Any) -> tuple[Any, ...]:
    """A named tuple is read by position, so the order of its fields is part of the machine code."""
    tuples = [kind for kind in kinds if isinstance(kind, numba.types.BaseTuple)]
    return tuple((getattr(kind, "fields", ()), _field_names(kind)) for kind in tuples)


@cache
def _source(file: str) -> bytes:
    return hashlib.sha256(Path(file).read_bytes()).digest()


@cache
def workers() -> ThreadPoolExecutor:
    """Give a thread for each core, on which to run compiled code."""
    return ThreadPoolExecutor(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=workers.cache_clear)  # threads do not survive a fork
