"""What each column is for: as the user says, else by its name, else by what it holds."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from ..errors import InputError
from ..pairs.export_format import MARK
from . import names
from .grid import SAMPLE_ROWS, Grid
from .options import IGNORE, ROLES, ReadOptions
from .scores import is_scores_table
from .values import is_label_word, is_missing, is_sentence, is_value, is_wordy, key, number, share
from .wording import listed, quoted

Roles = dict[str, int | None]
PAIR_ROLES = ROLES[:-1]
_INVERTED = re.compile(r"diff|dist|contra|^(?:is)?no[nt]")


def find_column(grid: Grid, given: str, flag: str) -> int | None:
    columns = grid.columns
    if given.isdecimal() and len(given) < 6 and 1 <= int(given) <= len(columns):
        return columns.index(given) if given in columns else int(given) - 1
    if given in columns:
        return columns.index(given)
    if given.strip().lower() == IGNORE:
        return None
    if key(given) and key(given) in (at := names.positions(columns)):
        return at[key(given)]
    raise InputError(f"There is no column {quoted(given)} ({flag}). {describe_columns(grid)}")


def describe_columns(grid: Grid) -> str:
    if not grid.has_header:
        return f"There is no header, so give a number from 1 to {len(grid.columns)}."
    return f"The columns are {listed(map(quoted, grid.columns), 20)}."


def column_name(grid: Grid, index: int) -> str:
    name = grid.columns[index]
    return name if name == f"column {index + 1}" else quoted(name)


def pair_roles(grid: Grid, options: ReadOptions) -> Roles:
    """The column of each of PAIR_ROLES, or None. Only a column that the user named wrongly is an error."""
    finder = _Finder(grid)
    for role in PAIR_ROLES:
        if given := getattr(options, role):
            finder.roles[role] = find_column(grid, str(given), "--" + role.replace("_", "-"))
    if grid.exported and {"text_a", "text_b"} <= set(grid.columns):
        for role in ("text_a", "text_b", "label", "grade", "category", "family"):
            finder.by_name(role, [key(role)])
    else:
        finder.texts_by_name()
        finder.by_name("label", names.LABEL, finder.could_be_labels)
        finder.by_name("grade", ["grade"] if is_scores_table(grid) else names.GRADE, finder.could_be_labels)
        finder.by_name("category", names.CATEGORY)
        finder.by_name("family", names.FAMILY)
        finder.texts_by_content()
        if not is_scores_table(grid):
            finder.labels_by_content()
    return {role: finder.roles.get(role) for role in PAIR_ROLES}


def text_columns(grid: Grid, options: ReadOptions) -> list[int]:
    """Where `read_texts` finds its texts. Empty if that is not evident."""
    if options.text and (given := find_column(grid, str(options.text), "--column")) is not None:
        return [given]
    if len(grid.columns) == 1:
        return [0]
    finder = _Finder(grid)
    finder.texts_by_name()
    if not (options.text_a or options.text_b or finder.roles):
        finder.by_name("text", names.TEXT, finder.could_be_texts)
        if (named := finder.roles.get("text")) is not None:
            return [named]
        if len(only := finder.sentence_columns() or finder.word_columns()) == 1:
            return only
    roles = pair_roles(grid, options)
    found = [index for role in PAIR_ROLES[:3] if (index := roles[role]) is not None]
    return found if len(found) > 1 else []


class _Finder:
    """Gives out columns to roles. A role that is in `roles`, even as None, is settled."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.roles: Roles = {}
        self.at = names.positions(grid.columns) if grid.has_header else {}
        self.cells = [[c for c in grid.column(i, SAMPLE_ROWS) if c] for i in range(len(grid.columns))]

    def free(self) -> list[int]:
        """Unused columns that are filled often enough to matter, without the identifiers."""
        least = min(len(self.grid.rows), SAMPLE_ROWS) / 2
        return [
            index
            for index, name in enumerate(self.grid.columns)
            if index not in self.roles.values()
            and len(self.cells[index]) >= max(least, 1)
            and name != MARK
            and not names.is_identifier(name)
        ]

    def could_be_texts(self, index: int) -> bool:
        return not self.cells[index] or share(self.cells[index], is_wordy) > 0.3

    def could_be_labels(self, index: int) -> bool:
        """A vague name such as target or quality counts only if the cells bear it out."""
        if names.is_one_of(self.grid.columns[index], ["label", "labels", "goldlabel", "grade"]):
            return True
        given = [cell for cell in self.cells[index] if not is_missing(cell)]
        return share(given, is_value) > 0.5 or (bool(given) and len(set(given)) <= 3 < len(given))

    def by_name(self, role: str, known: Sequence[str], fits: Callable[[int], bool] = lambda _: True) -> None:
        for name in known:
            index = self.at.get(name)
            if (
                role not in self.roles
                and index is not None
                and index not in self.roles.values()
                and fits(index)
            ):
                self.roles[role] = index

    def texts_by_name(self) -> None:
        for pair in names.pairs_in(self.grid.columns) if self.grid.has_header else []:
            wanted = dict(zip(("text_a", "text_b"), pair, strict=True))
            open_roles = {role: index for role, index in wanted.items() if role not in self.roles}
            if any(index in self.roles.values() for index in open_roles.values()):
                continue
            if self._is_certain(pair) or all(map(self.could_be_texts, pair)):
                self.roles.update(open_roles)
                break
        if (second := self.roles.get("text_b")) is not None:
            expected = names.is_one_of(self.grid.columns[second], names.POSITIVE)
            self.by_name(
                "negative",
                names.NEGATIVE,
                lambda i: bool(self.cells[i]) and (expected or self.could_be_texts(i)),
            )

    def _is_certain(self, pair: tuple[int, int]) -> bool:
        """Names that mean texts whatever the cells hold. Others, such as q1 and q2, may be numbers."""
        first, second = (key(self.grid.columns[index]) for index in pair)
        if first in ("anchor", "premise"):
            return True
        return first[:-1] == second[:-1] and first[:-1] in names.TEXT

    def sentence_columns(self) -> list[int]:
        return self._varied([index for index in self.free() if share(self.cells[index], is_sentence) >= 0.5])

    def word_columns(self) -> list[int]:
        return self._varied([index for index in self.free() if share(self.cells[index], is_wordy) >= 0.5])

    def _varied(self, found: list[int]) -> list[int]:
        """Among too many candidates, short values that keep coming back are categories or sources."""

        def repeats(index: int) -> bool:
            cells = self.cells[index]
            return len(set(cells)) <= len(cells) / 2 and share(cells, lambda c: c.count(" ") < 2) > 0.8

        varied = [index for index in found if not repeats(index)]
        return varied if len(found) > 2 and len(varied) >= 2 else found

    def texts_by_content(self) -> None:
        missing = [role for role in ("text_a", "text_b") if role not in self.roles]
        if not missing:
            return
        found = self.sentence_columns()
        if len(found) < len(missing):
            # Beside sentences, one word that never changes is a tag, not the other text.
            found = [i for i in self.word_columns() if i in found or not (found and self._is_constant(i))]
        is_bare = not self.grid.has_header and not self.roles.get("label") and not self._value_columns()
        if len(found) == 3 and len(missing) == 2 and is_bare:
            if "negative" in self.roles:
                found.pop()
            else:
                missing.append("negative")
        if len(found) == len(missing):
            self.roles.update(zip(missing, found, strict=True))

    def _is_constant(self, index: int) -> bool:
        return len(self.cells[index]) > 2 and len(set(self.cells[index])) == 1

    def _value_columns(self) -> list[int]:
        return [index for index in self.free() if _holds_labels(self.cells[index], first=index == 0)]

    def labels_by_content(self) -> None:
        if any(self.roles.get(role) is not None for role in ("negative", "label", "grade")):
            return
        found = self._value_columns()
        if self.grid.has_header:
            # Under an unknown name, numbers or yes and no could mean anything, unless nothing else is there.
            named = [index for index in self.free() if self.grid.columns[index] != f"column {index + 1}"]
            found = [
                index
                for index in found
                if not _INVERTED.search(key(self.grid.columns[index]))
                and (
                    (named or self.free()) == [index]
                    or {"same", "different"} & set(map(key, self.cells[index]))
                )
            ]
        last_text = self.roles.get("text_b") or 0
        found.sort(key=lambda index: (index < last_text, abs(index - last_text)))
        words = [index for index in found if share(self.cells[index], is_label_word) > 0.5]
        classes = [i for i in found if all(number(cell) in (None, -1, 0, 1, 2) for cell in self.cells[i])]
        for role, candidates in (
            ("label", words or classes),
            ("grade", [i for i in found if i not in classes]),
        ):
            if candidates and role not in self.roles:
                self.roles[role] = candidates[0]


def _holds_labels(cells: list[str], *, first: bool) -> bool:
    """Label words or small numbers, but not years, identifiers or row numbers."""
    given = [cell for cell in cells if not is_missing(cell)]
    if share(given, is_value) < 0.75:
        return False
    numbers = [value for value in map(number, given) if value is not None]
    if not numbers:
        return True
    whole = all(re.fullmatch(r"-?\d+", cell) for cell in given)
    rising = all(a < b for a, b in pairwise(numbers)) and len(numbers) > (2 if first else 5)
    if whole and (
        rising or (first and numbers == [1, 2]) or any(re.fullmatch(r"0\d+", cell) for cell in given)
    ):
        return False
    return min(numbers) >= -1 and max(numbers) <= (10 if whole and first else 100)
