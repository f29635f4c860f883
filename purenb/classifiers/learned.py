"""What a model has learned, and the one way in which any model learns more.

Statistics are a tree of dicts whose leaves can be added: counts, or moments. So `merged` serves
`fit`, `partial_fit` and `merge` for every likelihood. It only plans the changes, and `write` makes
them all in one step. A call that fails before that step has nothing to undo.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..inputs.labels import sorted_classes
from ..inputs.parameters import Parameters
from ..inputs.rows import Columns
from ..likelihoods.base import Column, Label

Tree = Any  # a number, a tuple of moments, or a dict of Trees; each likelihood gives its own type
Writes = list[tuple[dict[Any, Any], dict[Any, Any]]]  # dicts, each with the entries to put in it


class Learned(NamedTuple):
    """Everything that a model knows. This is what `save` writes."""

    parameters: Parameters  # those that it last learned with
    columns: Columns | None  # None for text, and for mappings of counts
    class_counts: dict[Label, float]  # |D_c|, the statistics of P(c)
    by_class: dict[Label, Tree]  # the statistics of P(x|c), for each class that has rows
    overall: Tree = None  # the same, for all the rows together
    kinds: Mapping[Column, str] = {}  # in a table of mixed columns
    all_pairs: bool = False  # AODE and TAN pair even columns of names, as in files of version 1
    closed: bool = False  # the classes were declared, so no other may appear
    arrays: bool = False  # it learned from arrays, so it returns arrays
    origin: dict[str, Any] = {}  # plain JSON values

    @property
    def classes(self) -> list[Label]:
        return sorted_classes(self.class_counts)

    @property
    def names(self) -> Sequence[Column]:
        return self.columns.names if self.columns else ()

    @property
    def is_from_a_file(self) -> bool:
        return "features" in self.origin

    @property
    def keeps_case(self) -> bool:
        """Was its file read with `--case keep`, so that Red and red are two values?"""
        return self.origin.get("case") == "keep"

    def with_trees(self, change: Callable[[Tree], Tree]) -> Learned:
        """One in which `change` has made each tree of statistics anew."""
        by_class = {c: change(tree) for c, tree in self.by_class.items()}
        return self._replace(by_class=by_class, overall=self.overall and change(self.overall))

    def copy(self) -> Learned:
        """One that shares no dict with this."""
        new = self._replace(class_counts=dict(self.class_counts), origin=dict(self.origin))
        return new.with_trees(lambda tree: added(None, tree))


def merged(known: Tree, more: Tree, writes: Writes) -> Tree:
    """The statistics of two samples taken together, once `writes` are written.

    `known` may be None. Its dicts are updated in place, so the time depends only on `more`.

    >>> writes = []
    >>> both = merged({"sun": 2, "rain": 1}, {"sun": 3, "snow": 1}, writes)
    >>> write(writes)
    >>> both
    {'sun': 5, 'rain': 1, 'snow': 1}
    """
    if type(more) is not dict:
        return more if known is None else known + more
    if not known and dict not in map(type, more.values()):
        return more.copy()
    known, new = known or {}, more.copy()
    for key, part in more.items():
        if type(part) is dict:
            new[key] = merged(known.get(key), part, writes)
        elif key in known:
            new[key] = known[key] + part
    if not known:
        return new
    writes.append((known, new))
    return known


def write(writes: Writes) -> None:
    """No line of Python runs between the first write and the last, so Ctrl-C cannot split them."""
    if writes:
        deque(map(dict.update, *zip(*writes)), maxlen=0)


def added(known: Tree, more: Tree) -> Tree:
    """Like `merged`, but it changes `known` now. It is for statistics that no model holds yet."""
    writes: Writes = []
    both = merged(known, more, writes)
    write(writes)
    return both


def total(trees: Iterable[Tree]) -> Tree:
    """A new tree, with the statistics of all these together. None if there are none."""
    both = None
    for tree in trees:
        both = added(both, tree)
    return both
