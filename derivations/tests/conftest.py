"""Sympy makes millions of small objects and keeps many, so frequent garbage collection is slow."""

import gc
from collections.abc import Iterator

import pytest


@pytest.fixture(autouse=True, scope="package")
def collect_garbage_less_often() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*usual)
    gc.freeze()  # or pytest would search all of them several times before it exits
