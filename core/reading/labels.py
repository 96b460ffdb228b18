"""Label and grade cells to same, different and a number, with a sentence that says how."""

from __future__ import annotations

import math
from collections import Counter

from ..errors import InputError
from ..pairs.pair_set import DIFFERENT, SAME, Note
from . import names
from .grid import Grid
from .options import ReadOptions
from .roles import Roles, column_name
from .values import NLI, NLI_LETTERS, WORDS, is_label_word, is_missing, key, number
from .wording import listed, quoted

_SCALES = (1, 5, 10, 100)
_SAME_SHARE = 0.8  # The top fifth of a scale counts as same.
_OUTLIERS = 100  # A scale that fewer than one grade in this many reaches is in doubt.
_TOLERATED = 0.2  # Up to this share of odd values are slips. More are a scheme that was not understood.
_FIX = "Name the values that mean same (--same-value)"


def read_labels(grid: Grid, roles: Roles, options: ReadOptions) -> tuple[list[str], list[float]]:
    """A label and a grade for each row. What was understood and what was odd is added to the grid."""
    label, grade = roles["label"], roles["grade"]
    if options.same_from is not None and not math.isfinite(options.same_from):
        raise InputError("The grade from which a pair counts as same (--same-from) must be a number.")
    if grade is None and label is not None and not options.same_values:
        if options.same_from is not None or _is_graded(_values(grid, label)):
            label, grade = None, label
    elif label is None and grade is not None and _is_classes(grid, grade, options):
        label, grade = grade, (grade if options.grade and options.same_values else None)
    if options.same_values and label is None:
        raise InputError("There is no label column for the values that mean same. Choose one (--label).")
    if options.same_from is not None and grade is None:
        raise InputError("There is no column of grades for --same-from to apply to. Choose one (--grade).")

    grades = [math.nan] * len(grid.rows) if grade is None else _grades(grid, grade)
    has_grades = not all(map(math.isnan, grades))
    from_grades = options.same_from is not None and not options.same_values
    if label is not None and not from_grades and (_values(grid, label) or grid.exported):
        if grade is None or options.same_values or not _is_graded(_values(grid, label)):
            if grade is not None and has_grades:
                grid.understood.append(f"Graded similarity is in {column_name(grid, grade)}.")
            return _classes(grid, label, roles, options), grades
        grid.understood.append(f"Not used: {column_name(grid, label)}, which holds grades too.")
    if grade is not None and has_grades:
        return _cut(grid, grade, grades, options.same_from), grades
    return [_implied(grid, roles)] * len(grid.rows), grades


def _values(grid: Grid, column: int) -> Counter[str]:
    return Counter({cell: n for cell, n in Counter(grid.column(column)).items() if not is_missing(cell)})


def _is_graded(values: Counter[str]) -> bool:
    """Numbers that are more than class numbers. One 7 among many 0s and 1s is a slip."""
    numbers = [(value, count) for cell, count in values.items() if (value := number(cell)) is not None]
    others = sum(count for value, count in numbers if value not in (-1, 0, 1))
    if all(value in (-1, 0, 1, 2) for value, _ in numbers) or sum(n for _, n in numbers) < values.total() / 2:
        return False
    distinct = {value for value, _ in numbers}
    return others > values.total() * _TOLERATED / 2 or len(distinct - {-1, 0, 1}) > 2


def _is_classes(grid: Grid, column: int, options: ReadOptions) -> bool:
    """Whether a column that was taken for grades by its name holds words, or only 0 and 1."""
    if options.same_values:
        return True
    if options.same_from is not None or grid.exported:
        return False
    values = _values(grid, column)
    if options.grade:
        return bool(values) and all(map(is_label_word, values))
    numeric = sum(count for cell, count in values.items() if number(cell) is not None)
    return bool(values) and (numeric < values.total() / 2 or set(values) <= {"0", "1"})


def _grades(grid: Grid, column: int) -> list[float]:
    cells = grid.column(column)
    values = {cell: number(cell) for cell in set(cells)}
    odd = [
        (line, cell)
        for line, cell in zip(grid.lines, cells, strict=True)
        if values[cell] is None and not is_missing(cell)
    ]
    if len(odd) > max(1, len(cells) / 2):
        line, cell = odd[0]
        raise InputError(
            f"Grades must be numbers, but {column_name(grid, column)} holds {quoted(cell)} in {grid.unit}"
            f" {line}. Choose another column of grades, or none (--grade)."
        )
    grid.notes += [
        Note(line, f"the grade {quoted(cell)} is not a number, so it has none") for line, cell in odd
    ]
    return [math.nan if (value := values[cell]) is None else value for cell in cells]


def _cut(grid: Grid, column: int, grades: list[float], same_from: float | None) -> list[str]:
    name = column_name(grid, column)
    given = sorted(grade for grade in grades if not math.isnan(grade))
    low, high = given[0], given[-1]
    if same_from is not None:
        grid.understood.append(f"Grades are in {name}: {same_from:g} or more is same, and less is different.")
    else:
        top = next((top for top in _SCALES if high <= top + 1e-6), None)
        # One 45 typed for 4.5 must not turn a scale of 5 into a scale of 100.
        usual = next((top for top in _SCALES if given[-1 - len(given) // _OUTLIERS] <= top + 1e-6), None)
        if top is None or top != usual or low < (-1 - 1e-6 if top == 1 else 0):
            line = grid.lines[grades.index(high if top is None or top != usual else low)]
            raise InputError(
                f"The grades in {name} run from {low:g} to {high:g} (see {grid.unit} {line}), and their"
                " scale is not clear. Give the grade from which a pair counts as same (--same-from)."
            )
        bottom = -1 if low < 0 else 0
        same_from = round(bottom + (top - bottom) * _SAME_SHARE, 6)
        grid.understood.append(
            f"Grades are in {name}, taken as a scale of {bottom} to {top}. The top fifth,"
            f" {same_from:g} or more, is same, and the rest is different. You can set another grade"
            " (--same-from)."
        )
    return ["" if math.isnan(grade) else SAME if grade >= same_from else DIFFERENT for grade in grades]


def _classes(grid: Grid, column: int, roles: Roles, options: ReadOptions) -> list[str]:
    name, values = column_name(grid, column), _values(grid, column)
    beside_nli = any(
        names.is_one_of(grid.columns[index], ["premise", "hypothesis"])
        for index in (roles["text_a"], roles["text_b"])
        if index is not None
    )
    if options.same_values:
        meaning, remark = _as_given(Counter(grid.column(column)), options.same_values, name), ""
    else:
        meaning, remark = _as_usual(values, name, beside_nli)
    cells = grid.column(column)
    for line, cell in zip(grid.lines, cells, strict=True):
        if cell in values and cell not in meaning:
            grid.notes.append(Note(line, f"the label {quoted(cell)} is not known, so the pair is unlabelled"))
    labels = [meaning.get(cell, "") for cell in cells]

    unlabelled = sorted({cell for cell in set(cells) if cell and is_missing(cell)} - set(meaning))
    parts = []
    for label in SAME, DIFFERENT, "":
        found = sorted(cell for cell in meaning if meaning[cell] == label) + ([] if label else unlabelled)
        if found:
            parts.append(
                f"{listed(map(quoted, found))} {'is' if len(found) == 1 else 'are'} {label or 'unlabelled'}"
            )
    grid.understood.append(
        f"Labels are in {name}: {'; '.join(parts)}.{remark}" if parts else "There are no labels."
    )
    if 0 < (count := labels.count("")) < len(labels):
        grid.understood.append(
            f"{count:,} of {len(labels):,} pairs {'has' if count == 1 else 'have'} no label."
        )
    return labels


def _as_given(values: Counter[str], same_values: tuple[str, ...], name: str) -> dict[str, str]:
    def plain(cell: str) -> float | str:
        return cell.strip().casefold() if (value := number(cell)) is None else value

    wanted = {plain(str(value)) for value in ([same_values] if isinstance(same_values, str) else same_values)}
    meaning = {
        cell: SAME if plain(cell) in wanted else DIFFERENT
        for cell in values
        if plain(cell) in wanted or not is_missing(cell)
    }
    if len(meaning) > 1 and SAME not in meaning.values():
        raise InputError(
            f"None of the values given as same (--same-value) is in {name}, which holds"
            f" {listed(map(quoted, meaning))}."
        )
    return meaning


def _as_usual(values: Counter[str], name: str, beside_nli: bool) -> tuple[dict[str, str], str]:
    """What each value means, and a remark on it. Values that are left out are slips."""
    numbers = {value for cell in values if (value := number(cell)) is not None}
    keys = set(map(key, values))
    words, classes, remark = WORDS, {1: SAME, 0: DIFFERENT, -1: ""}, ""
    if keys & {"e", "c"} and (beside_nli or keys == set(NLI_LETTERS)):
        words = WORDS | NLI_LETTERS
        remark = " These are NLI classes: entailment, neutral and contradiction."
    elif keys & set(NLI):
        remark = " These are NLI classes. Entailment runs one way, so it is looser than the same meaning."
    elif beside_nli and 2 in numbers:
        classes = {0: SAME, 1: DIFFERENT, 2: DIFFERENT, -1: ""}
        remark = " These are NLI classes: 0 is entailment, 1 neutral and 2 contradiction."
    elif beside_nli and numbers & {0, 1}:
        remark = " Some NLI files use 0 for entailment. If this one does, name 0 as same (--same-value)."
    elif numbers == {-1, 1}:
        classes = {1: SAME, -1: DIFFERENT}

    meaning = {}
    for cell in values:
        value = number(cell)
        if value is None and key(cell) in words:
            meaning[cell] = words[key(cell)]
        elif value is not None and value in classes:
            meaning[cell] = classes[int(value)]
    odd = {cell: count for cell, count in values.items() if cell not in meaning}
    one_sided = not {SAME, DIFFERENT} <= set(meaning.values())
    third_class = sum(count for cell, count in odd.items() if number(cell) == 2) > values.total() / 50
    if odd and (one_sided or third_class or sum(odd.values()) > max(1, values.total() * _TOLERATED)):
        graded = ", choose it as the column of grades (--grade)," if numbers else ""
        found = listed(quoted(cell) for cell, _ in values.most_common())
        raise InputError(
            f"The labels in {name} are {found}, and it is not clear what {quoted(next(iter(odd)))} means."
            f" {_FIX}{graded} or choose another label column, or none (--label)."
        )
    return meaning, remark


def _implied(grid: Grid, roles: Roles) -> str:
    """With no labels, a second column named positive or negative still says what every pair is."""
    second = roles["text_b"]
    for known, label in (names.POSITIVE, SAME), (names.NEGATIVE, DIFFERENT):
        if second is not None and names.is_one_of(grid.columns[second], known):
            grid.understood.append(f"Every pair is {label}, going by the name {column_name(grid, second)}.")
            return label
    grid.understood.append("There are no labels.")
    return ""
