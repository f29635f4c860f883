"""Judge a column by its profile: give it a kind, leave it out, or stop if that is in doubt."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import filterfalse

from ..errors import show
from ..inputs.kinds import infer_kind, is_whole, named_like_a_code, words_of_name
from .cells import is_code, is_number, plain_numbers, readings
from .survey import Profile

Verdicts = dict[int, str]  # for each column, its kind or the reason why it is left out
KINDS = {"gaussian": "numbers", "categorical": "categories", "text": "text"}
# Why a column is left out.
EMPTY = "no values"
UNNAMED = "it has no name, and is nearly empty"
RARE = "keys that hardly any line has"
COUNTER = "a row counter (--numeric keeps it)"
IDENTIFIER = "an identifier (--categorical keeps it)"
VARIED = "words that seldom repeat (--text splits them into words; --categorical keeps them whole)"
DATES = "dates (--categorical keeps them)"
LEFT_OUT = EMPTY, UNNAMED, RARE, COUNTER, IDENTIFIER, VARIED, DATES
# Why a column stops the reader.
QUANTITIES, ROW_NUMBERS, LEADING_ZEROS = "numbers with units", "the row numbers", "leading zeros"
IF_MISSING = "Correct it, or if it means a missing value, use --missing"

MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = (
    rf"(?i)([a-z]+day,? |[a-z]{{3}},? )?(\d\d?[a-z]*[- ]{MONTH}|{MONTH}\.? \d\d?[a-z]*)[-,. ]+\d\d"
    r"|\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{4}\b"
    r"|(\d\d?/\d\d?/|\d\d-\d\d-|[0-3]\d\.(0\d|1[0-2])\.)\d\d(?![-.\d])"
)
CURRENCY_CODE = (
    "(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|INR|CAD|AUD|NZD|HKD|SGD|TWD|KRW|SEK|NOK|DKK|PLN|CZK|HUF|RUB|TRY"
    "|BRL|MXN|ZAR|AED|SAR|IDR|MYR|THB|PHP|VND|NGN|KES|Rs|RM|Rp|Ksh|[Kk]r|Fr)"
)
COUNTER_NAME = (
    r"no|nr|#|index|idx|row|key|obs|rownames|unnamed \d+|column \d+|.*序号"
    r"|(row|sample|case|record|instance|s|sl|sr) ?(no|num|number)"
)


def judge_all(profiles: Sequence[Profile], given: Mapping[int, str]) -> Verdicts:
    """Of the columns that may be features. Those in `given` keep the kind that it has."""
    sheet = profiles[0].sheet
    found = {
        x.j: given.get(x.j) or first_verdict(x) for x in profiles if given.get(x.j) != "ignore"
    }
    kept = [profiles[j] for j in found if found[j] not in LEFT_OUT]
    if len(kept) == 1 and (only := kept[0]).j not in {*given, *sheet.kinds}:
        # Words that never repeat, such as a few short messages, say nothing about a new row.
        never_repeats = len(only.seen) == only.n_words == only.n_rows >= 4
        if never_repeats and found[only.j] == "categorical" and not sheet.options.kind:
            found[only.j] = VARIED
    if all(verdict in (*LEFT_OUT, ROW_NUMBERS) for verdict in found.values()):
        # With nothing else to learn from, these are the data.
        instead = {ROW_NUMBERS: "gaussian", VARIED: "text" if sheet.options.kind == "text" else ""}
        found = {j: instead.get(verdict) or verdict for j, verdict in found.items()}
    for j, verdict in found.items():
        if j not in given and verdict not in LEFT_OUT:
            found[j] = checked_kind(profiles[j], verdict)
    if not KINDS.keys() & found.values():
        reasons = "".join(f"; {show(sheet.names[j])}: {found[j]}" for j in list(found)[:8])
        advice = "Use --text, --categorical or --numeric to keep one, or check --delimiter"
        raise sheet.error(f"no column is left to learn from{reasons}. {advice}")
    return found


def first_verdict(column: Profile) -> str:
    """What the cells show, unless the form of the file says more."""
    sheet, n_values = column.sheet, column.n_numbers + column.n_words
    if sheet.has_header and column.j in sheet.unnamed and 0 < n_values <= max(1, column.n_rows / 5):
        return UNNAMED
    declared, is_rare = sheet.kinds.get(column.j), 0 < n_values <= max(1, column.n_rows / 1000)
    if is_rare and not (sheet.delimiter or declared) and len(sheet.names) > 1000:
        return RARE  # a key of JSON Lines
    verdict = judge(column)
    # A declared kind does not make a row counter or a name worth learning from.
    is_empty = not column.seen if declared == "categorical" else verdict == EMPTY
    useless = is_empty or verdict in (COUNTER, IDENTIFIER, VARIED)
    if declared == "text" or (declared and not useless):
        return DATES if declared == "dates" else declared
    are_numbers = column.has_leading_zero and column.mostly_numbers and not useless
    return "gaussian" if are_numbers and sheet.options.kind == "gaussian" else verdict


def judge(column: Profile) -> str:
    """A kind, or one of the reasons above."""
    name, cells, n, n_rows = column.title, column.values, len(column.seen), column.n_rows
    is_id = named_like_a_code(name) or re.fullmatch(COUNTER_NAME, words_of_name(name))
    if not cells and n < 2:
        return EMPTY if column.n_gaps in (0, n_rows) else "categorical"
    if column.counts_from and column.n_numbers == n_rows >= 4:
        return COUNTER if is_id or name.isdecimal() else ROW_NUMBERS
    if holds_numbers(column):
        values = set(plain_numbers(cells) or (x for c in cells[:100] for x in readings(c)[:1]))
        if is_id and len(cells) >= max(3, 2 / 3 * column.n_sampled) and all(map(is_whole, values)):
            return IDENTIFIER
        if column.has_leading_zero and not column.marks:  # such as 01067
            return "categorical" if is_id or len(cells) <= 20 else LEADING_ZEROS
        return infer_kind(name, values, column.n_sampled)
    some = [cell[:100] for cell in cells[:100]]
    if sum(len(cell) < 40 and bool(re.match(DATE, cell)) for cell in some) > 0.8 * len(some):
        return DATES
    all_differ, most_differ = n == n_rows >= 8, n >= 20 and n > 2 / 3 * n_rows
    scattered = all_differ or most_differ
    if (scattered or look_measured(some, column.n_sampled)) and not is_id and are_quantities(some):
        return QUANTITIES
    if infer_kind(name, column.seen, column.n_sampled) == "text":
        return "text"
    return VARIED if scattered or not column.has_room else "categorical"


def holds_numbers(column: Profile) -> bool:
    """Almost all numbers; or mostly measurements, among which the words stand out."""
    if column.mostly_numbers or column.n_numbers <= column.n_words:
        return column.mostly_numbers
    numbers = list(filter(is_number, column.seen))  # each different one
    if column.marks and len(numbers) > 5:
        return True
    has_few_words = len(column.values) - len(numbers) <= 3  # or else these may all be codes
    return has_few_words and look_measured(numbers, column.n_numbers)


def look_measured(values: Sequence[str], n_cells: int) -> bool:
    """Are these different values many, or do most of the cells differ?

    Values whose numbers are all whole, and at most 12, are more likely grades or months.

    >>> look_measured(["85", "92", "78", "55"], 5), look_measured(["1st", "2nd", "3rd", "4th"], 5)
    (True, False)
    """
    if len(values) > 20:
        return True
    numbers = set(re.findall(r"\d+(?:[.,]\d+)?", " ".join(values)))
    return len(values) > max(3, n_cells / 2) and not numbers <= set(map(str, range(13)))


def are_quantities(cells: list[str]) -> bool:
    """Are most cells a number with a unit or a sign? Codes such as C85 and 12A are not.

    >>> are_quantities(["5.1 kg", "700g"]), are_quantities(["1A", "3B", "7C", "9D"])
    (True, False)
    """
    before = rf"[-+(~≈<>≤≥± ]*(?:\W?{CURRENCY_CODE}\.? ?[-(]?|[^\w#])?"
    pattern = rf"({before})(\d[\d,' ]*(?:\.\d*)?|\d[\d.' ]*,\d*)(\D{{0,12}})"
    found = [each for cell in cells if (each := re.fullmatch(pattern, cell))]
    with_digits = [cell for cell in cells if any(map(str.isdecimal, cell))]
    if 2 * len(found) <= len(cells) or len(found) < 0.9 * len(with_digits):
        return False
    units = {(each[1] + each[3]).strip(" +-().") for each in found} - {""}
    n_decimals = sum("." in each[2] or "," in each[2] for each in found)
    return 2 * n_decimals > len(found) or len(units) <= (8 if "".join(units).islower() else 3)


def checked_kind(column: Profile, verdict: str) -> str:
    """Stop where a column could be read in two ways. `only` is the kind that the model takes."""
    only, name = column.sheet.options.kind, show(column.title)
    numeric = verdict == "gaussian" if column.j in column.sheet.kinds else holds_numbers(column)
    word = next(filterfalse(is_number, column.values)) if column.n_words else ""
    whole_column = f"--categorical {name} or --ignore {name}"
    if verdict == ROW_NUMBERS:
        cell, cause = next(iter(column.seen)), "it counts the rows, so it may be an identifier"
        cause += f". Use --ignore {name} if it is, or else --numeric {name}"
    elif only == "categorical":
        return only
    elif word and (numeric or (verdict == QUANTITIES and not any(map(str.isdecimal, word)))):
        cell, cause = word, f"{show(word)} is in a column of numbers. {IF_MISSING} {show(word)}"
        cause += f". For the whole column, use {whole_column}"
    elif verdict == LEADING_ZEROS:
        cell = next(filter(is_code, column.seen), "")
        cause = "a number has a leading zero, so these may be codes"
        cause += f". Use --numeric {name} if they are measurements, or else {whole_column}"
    elif verdict == QUANTITIES:
        cell, cause = word, f"{show(word)} is a number with a unit"
        cause += f". Remove the units, or use {whole_column}"
    elif only == "gaussian" and not numeric and verdict != "text":
        cell, cause = word, f"this model takes numbers, but {name} holds words"
        cause += f". Use --ignore {name}, or --model mixed"
    else:
        return verdict if only is None or verdict == "text" else only
    raise column.stop(cause, column.seen.get(cell))
