"""The errors that purenb raises. Each is a ValueError."""

from __future__ import annotations


class NotFittedError(ValueError, AttributeError):
    """A model was asked for something that it has not learned yet."""


class RowError(ValueError):
    """One row of the input is at fault. `row` counts from 0; `column` may be None."""

    def __init__(self, cause: str, row: int = 0, column: object = None) -> None:
        super().__init__(cause)
        self.cause, self.row, self.column = cause, row, column

    def __str__(self) -> str:
        column = "" if self.column is None else f", column {show(self.column)}"
        return f"row {self.row}{column}: {self.cause}"


class CellTypeError(RowError, TypeError):
    """A cell holds the wrong type of thing."""


def show(value: object, width: int = 60) -> str:
    """A user's value as an error message quotes it: escaped, and cut if it is long."""
    if isinstance(value, int) and value.bit_length() > 1024:  # repr refuses the very longest
        return "an integer of over 300 digits"
    text = repr(value)
    return text if len(text) <= width else text[: width - 3] + "..."
