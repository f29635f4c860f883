"""Check that a column holds classes, and read its labels."""

from __future__ import annotations

from ..errors import show
from .cells import is_code, is_number
from .columns import NewCategories, if_missing
from .stream import convert
from .survey import Survey
from .table import listing

MAX_CLASSES = 1000
MAX_NUMBERED_CLASSES = 30  # without --categorical


def read_labels(survey: Survey, j: int, declared: bool) -> NewCategories:
    """Labels are integers if all are whole numbers, and otherwise strings."""
    grid, profile, name = survey.grid, survey.profiles[j], survey.grid.names[j]
    numeric = not profile.n_words and not profile.n_gaps
    if profile.mostly_numbers and not numeric and not declared:
        raise grid.blame(j, _stray_label)
    as_numbers = numeric and not any(map(is_code, profile.seen))
    decimal = survey.decimal_marks([j])[j] if as_numbers else None
    labels = NewCategories(survey.missing, survey.options.case, decimal)
    classes = set(convert(grid, j, labels, list(profile.seen))) - {None}
    n, fractions = len(classes), float in map(type, classes)
    scattered = 2 * n > profile.n_sampled and n >= (3 if fractions else 10)
    many_numbers = numeric and n > (10 if fractions else MAX_NUMBERED_CLASSES)
    if (scattered or many_numbers) and not declared:
        looks = "looks continuous" if numeric else "has a different value in most rows"
        raise grid.error(
            f"the target {looks} ({listing(profile.seen, 4)}), but a classifier predicts classes. "
            f"Choose another --target, or if these are classes, use --categorical {show(name)}",
            column=name,
        )
    if n > MAX_CLASSES or profile.overflowed:
        raise grid.error(f"there are more classes than the limit of {MAX_CLASSES:,}", column=name)
    if n < 2:
        raise grid.error(f"there is only one class, {listing(classes)}", column=name)
    if fractions:  # which the library would take for a continuous target
        labels.clear()
        labels.as_text = True
        labels.convert(list(profile.seen))
    return labels


def _stray_label(cell: str) -> str | None:
    if not cell or is_number(cell):
        return None
    advice = "If it is a class, name the target in --categorical"
    return f"{show(cell)} is among labels that are numbers. {if_missing(cell)}. {advice}"
