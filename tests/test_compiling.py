import importlib
import math
import sys

import pytest

from geisterschreck import compiling
from geisterschreck.cli.common.terminal import use_language

pytestmark = pytest.mark.slow

KERNEL = """
import helper
from geisterschreck.compiling import compiled
from helper import OFFSET, doubled

@compiled
def kernel(pair):
    return doubled(pair.first) + OFFSET + helper.TABLE[1]
"""
HELPER = """
from typing import NamedTuple
from geisterschreck.compiling import inlined
from constants import FACTOR, OFFSET, TABLE
from pairs import Pair

@inlined
def doubled(x):
    return FACTOR * x
"""
FILES = {
    "kernel": KERNEL,
    "helper": HELPER,
    "constants": "import numpy\nFACTOR, OFFSET, TABLE = 2, 10, numpy.array([0, 100])",
    "pairs": "from collections import namedtuple\nPair = namedtuple('Pair', 'first second')",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Write the files, import them as a new process would, and give the result and whether it was compiled."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(old="", new=""):
        for name, text in FILES.items():
            file, text = tmp_path / f"{name}.py", text.replace(old, new)
            if not file.exists() or file.read_text() != text:
                file.write_text(text)
        compiling._source.cache_clear()
        importlib.invalidate_caches()
        try:
            module = importlib.import_module("kernel")
            return module.kernel(module.helper.Pair(1, 3)), bool(module.kernel.stats.cache_misses)
        finally:
            for name in FILES:
                del sys.modules[name]

    return run


def test_code_is_compiled_again_only_when_something_that_it_uses_changes(run, caplog):
    compiling._announce.cache_clear()
    use_language("en")
    assert run() == (112, True)
    assert run() == (112, False)
    assert run("FACTOR * x", "FACTOR + x") == (113, True)
    assert run("= 2, 10", "= 5, 10") == (115, True)
    assert run("= 2, 10", "= 2, 20") == (122, True)
    assert run("100", "200") == (212, True)
    assert run("first second", "second first") == (116, True)
    assert [message.split()[0] for message in caplog.messages] == ["Compiling"]


@compiling.inlined_exactly
def _sum(a, b, c):
    return (a + b) + c


@compiling.compiled_exactly
def _lost(small, large):
    return _sum(small, large, -large), large * math.inf == math.inf, math.isnan(_sum(small, math.inf, -math.inf))


def test_exact_code_keeps_the_order_of_sums_and_knows_infinity():
    assert _lost(1.0, 1e20) == (0.0, True, True)
