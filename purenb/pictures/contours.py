"""Outline the regions of a square in which a function takes each of its values.

The function is sampled on a grid. Where neighbours differ, bisection finds the boundary between
them; the crossings are then joined cell by cell, as in marching squares.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product
from math import dist
from typing import NamedTuple

from .svg import Point

Node = tuple[int, int]
Edge = tuple[Node, Node]  # from a node of a region to its neighbour outside
Walk = list[tuple[Edge, list[Point]]]  # the edges that an outline crosses, and its points
Decide = Callable[[list[Point]], list[int]]
CELLS, BISECTIONS, TOLERANCE = 64, 6, 0.15
BLANK = -1  # the value of a place that is in no region


class Outlines(NamedTuple):
    loops: dict[int, list[list[Point]]]  # around each value's region; a hole is a loop too
    borders: list[list[Point]]  # each boundary between two regions, once


def outlines(decide: Decide, side: float) -> Outlines:
    def place(node: Node) -> Point:
        i, j = (min(max(n, 0), CELLS) * side / CELLS for n in node)
        return i, j

    nodes = [(i, j) for i in range(CELLS + 1) for j in range(CELLS + 1)]
    values = dict(zip(nodes, decide(list(map(place, nodes)))))
    cells = list(mixed_cells(values))
    edges = sorted({(min(edge), max(edge)) for cell in cells for edge in cell})
    inner = [(a, b) for a, b in edges if a in values and b in values]
    brackets = [(place(a), place(b)) for a, b in inner]
    crossing = {edge: place(edge[0]) for edge in edges}  # on the border, the node itself
    crossing.update(zip(inner, bisect(decide, brackets, [values[a] for a, _ in inner])))
    crossing.update({(b, a): point for (a, b), point in crossing.items()})
    found = Outlines({}, [])
    for loop in walks(cells, crossing, values):
        value, points = values[loop[0][0][0]], [p for _, passed in loop for p in passed]
        found.loops.setdefault(value, []).append(simplified([*points, points[0]])[:-1])
        found.borders.extend(borders(loop, values))
    return found


def walks(
    cells: list[list[Edge]], crossing: dict[Edge, Point], values: dict[Node, int]
) -> Iterator[Walk]:
    """Follow each region's outline from cell to cell. Where three meet, all pass one point."""
    steps: dict[Edge, tuple[list[Point], Edge]] = {}  # the points passed, and the edge reached
    for cell in cells:
        inner = [crossing[a, b] for a, b in cell if a in values and b in values]
        junction = [middle(inner)] if len(cell) > 2 else []
        for (outside, inside), leaving in zip([cell[-1], *cell], cell):
            if inside in values:
                steps[leaving] = [crossing[leaving], *junction], (inside, outside)
    while steps:
        edge, loop = next(reversed(steps)), []
        while edge in steps:
            points, reached = steps.pop(edge)
            loop.append((edge, points))
            edge = reached
        yield loop


def borders(loop: Walk, values: dict[Node, int]) -> Iterator[list[Point]]:
    """The stretches of a loop that face a larger value. Drawn twice, dashes would overlap."""

    def faces_larger(i: int) -> bool:
        inside, outside = loop[i][0]
        return values.get(outside, BLANK) > values[inside] > BLANK

    for wanted, group in groupby(range(len(loop)), faces_larger):
        if wanted:
            run = list(group)
            yield simplified([loop[run[0] - 1][1][-1], *(p for i in run for p in loop[i][1])])


def mixed_cells(values: dict[Node, int]) -> Iterator[list[Edge]]:
    """Each cell's edges whose ends differ, clockwise. A ring of cells outside closes every loop."""
    for i, j in product(range(-1, CELLS + 1), repeat=2):
        corners = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1), (i, j)]
        sides = zip(corners, corners[1:])
        if edges := [(a, b) for a, b in sides if values.get(a) != values.get(b)]:
            yield edges


def bisect(decide: Decide, brackets: list[tuple[Point, Point]], first: list[int]) -> list[Point]:
    """Where, between the ends of each bracket, the value stops being that of its first end."""
    for _ in range(BISECTIONS if brackets else 0):
        middles = list(map(middle, brackets))
        brackets = [
            (m, b) if value == wanted else (a, m)
            for (a, b), m, value, wanted in zip(brackets, middles, decide(middles), first)
        ]
    return list(map(middle, brackets))


def middle(points: Sequence[Point]) -> Point:
    x, y = (sum(axis) / len(points) for axis in zip(*points))
    return x, y


def simplified(points: list[Point]) -> list[Point]:
    """Without the points that lie on the line through their neighbours.

    >>> simplified([(0, 0), (1, 0), (2, 0), (2, 5), (2, 9)])
    [(0, 0), (2, 0), (2, 9)]
    """
    kept, start = [points[0]], 0
    for end in range(2, len(points)):
        if any(off_line(p, points[start], points[end]) for p in points[start + 1 : end]):
            start = end - 1
            kept.append(points[start])
    return [*kept, points[-1]]


def off_line(p: Point, a: Point, b: Point) -> bool:
    area = (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
    return abs(area) > TOLERANCE * dist(a, b) or dist(a, p) > dist(a, b) + TOLERANCE
