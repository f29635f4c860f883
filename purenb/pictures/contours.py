"""Outline the regions of a square in which a function takes each of its values.

The function is sampled on a grid. Where neighbours differ, bisection finds the boundary between
them; the crossings are then joined cell by cell, as in marching squares.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from .svg import Point

Node = tuple[int, int]
Edge = tuple[Node, Node]  # from a node of a region to its neighbour outside
Steps = dict[Edge, tuple[list[Point], Edge]]  # from an edge: the points passed, and the next edge
Decide = Callable[[list[Point]], list[int]]
CELLS, BISECTIONS = 64, 6
BLANK = -1  # the value of a place that is in no region


class Outlines(NamedTuple):
    loops: dict[int, list[list[Point]]]  # around each value's region; a hole is a loop too
    borders: list[list[Point]]  # each boundary between two regions, once


def outlines(decide: Decide, side: float) -> Outlines:
    def is_border(edge: Edge) -> bool:  # from one side only: drawn twice, dashes would overlap
        return values.get(edge[1], BLANK) > values[edge[0]] > BLANK

    nodes = product(range(CELLS + 1), repeat=2)
    place = {(i, j): (side * i / CELLS, side * j / CELLS) for i, j in nodes}
    values = dict(zip(place, decide(list(place.values()))))
    steps, found = cell_steps(decide, place, values), Outlines({}, [])
    while steps:  # follow one outline from cell to cell, until it closes
        edge, walk = next(iter(steps)), {}
        while edge in steps:
            walk[edge], next_edge = steps.pop(edge)
            edge = next_edge
        loop = [point for points in walk.values() for point in points]
        found.loops.setdefault(values[edge[0]], []).append(loop)
        stretch = loop
        for wanted, run in groupby(walk, is_border):
            stretch = [stretch[-1], *(point for each in run for point in walk[each])]
            if wanted:
                found.borders.append(stretch)
    return found


def cell_steps(decide: Decide, place: dict[Node, Point], values: dict[Node, int]) -> Steps:
    cells = list(mixed_cells(values))
    # Each edge is in two cells, once in each direction.
    edges = [(a, b) for cell in cells for a, b in cell if a < b and a in place and b in place]
    brackets = [(place[a], place[b]) for a, b in edges]
    crossing = dict(zip(edges, bisect(decide, brackets, [values[a] for a, _ in edges])))
    crossing.update({(b, a): point for (a, b), point in crossing.items()})
    steps: Steps = {}
    for cell in cells:
        # Where three regions meet, all their outlines pass through one point.
        junction = [middle([crossing[e] for e in cell if e in crossing])] if len(cell) > 2 else []
        for (outside, inside), leaving in zip([cell[-1], *cell], cell):
            if inside in place:
                point = crossing.get(leaving, place[leaving[0]])  # or a node on the square's side
                steps[leaving] = [point, *junction], (inside, outside)
    return steps


def mixed_cells(values: dict[Node, int]) -> Iterator[list[Edge]]:
    """Each cell's edges whose ends differ, clockwise. A ring of cells outside closes every loop."""
    for i, j in product(range(-1, CELLS + 1), repeat=2):
        corners = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1), (i, j)]
        sides = zip(corners, corners[1:])
        if edges := [(a, b) for a, b in sides if values.get(a) != values.get(b)]:
            yield edges


def bisect(decide: Decide, brackets: list[tuple[Point, Point]], first: list[int]) -> list[Point]:
    """Where, between the ends of each bracket, the value stops being that of its first end."""
    for _ in range(BISECTIONS):
        middles = list(map(middle, brackets))
        brackets = [
            (m, b) if value == wanted else (a, m)
            for (a, b), m, value, wanted in zip(brackets, middles, decide(middles), first)
        ]
    return list(map(middle, brackets))


def middle(points: Sequence[Point]) -> Point:
    x, y = (sum(axis) / len(points) for axis in zip(*points))
    return x, y
