"""Outlines, against shapes whose areas and lengths are known."""

import math

import pytest

from purenb.pictures.contours import outlines


def traced(value):
    return outlines(lambda points: [value(*point) for point in points], 400)


def area(loops):
    """By the shoelace formula. A hole runs the other way, and so counts against its region."""
    sides = [side for loop in loops for side in zip(loop, [*loop[1:], loop[0]])]
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides)) / 2


def test_one_region_fills_the_square():
    found = traced(lambda u, v: 3)
    assert area(found.loops[3]) == 400**2 and not found.borders


def test_a_disc_is_a_hole_in_its_surroundings():
    found = traced(lambda u, v: int(math.hypot(u - 200, v - 190) < 100))
    assert area(found.loops[1]) == pytest.approx(math.pi * 100**2, rel=0.005)
    assert area(found.loops[0]) == pytest.approx(400**2 - math.pi * 100**2, rel=0.005)
    length = sum(sum(map(math.dist, path, path[1:])) for path in found.borders)
    assert length == pytest.approx(2 * math.pi * 100, rel=0.005)


def test_regions_that_meet_at_a_point_leave_no_gap():
    found = traced(lambda u, v: (u > 101) + 2 * (v > 203))
    areas = [area(found.loops[k]) for k in range(4)]
    assert areas == pytest.approx([101 * 203, 299 * 203, 101 * 197, 299 * 197], rel=0.005)
