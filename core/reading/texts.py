"""Single texts from a log or a table."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from .. import config
from ..errors import InputError
from ..pairs.pair_set import Note
from . import names
from .files import Source
from .grid import Grid, counted, listed
from .options import IGNORE, ReadOptions
from .pairs import keep_each_pair_once
from .roles import TEXT_ROLES, ask, find_column, pair_roles, query_columns
from .tables import read_table
from .values import OTHER_SPEAKERS


@dataclass(frozen=True)
class TextSet:
    """Texts in input order, with their `groups` if asked for. `understood` and `notes` are a PairSet's."""

    name: str
    texts: tuple[str, ...]
    understood: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    groups: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.texts)


def read_texts(source: Source, options: ReadOptions | None = None, *, name: str | None = None) -> TextSet:
    """Read texts from a path, or from the bytes of an upload whose file name is `name`."""
    options = options or ReadOptions()
    return _build(*read_table(source, name, options, log=True), options)


def texts_from_list(texts: Iterable[str]) -> TextSet:
    """Return texts that are already in memory, with the same cleaning and limits as a file's."""
    grid = Grid("item", ["column 1"])
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise InputError(f"Item {number} is {type(text).__name__}, not text.")
        grid.add(number, [text.strip()])
    return _build("texts", grid, ReadOptions())


def text_columns(grid: Grid, options: ReadOptions, group: int | None) -> tuple[list[int], bool]:
    """Return the columns of texts, none if that is unclear, and whether a row gives one from each of them."""
    if options.text and (given := find_column(grid, str(options.text), "text")) is not None:
        return [given], False
    others = [index for index in range(len(grid.columns)) if index != group]
    asked, roles = query_columns(grid, range(len(grid.columns))), pair_roles(grid, options)
    texts = [index for role in TEXT_ROLES if (index := roles[role]) is not None and index != group]
    labelled = not asked and (roles["label"] is not None or roles["grade"] is not None)
    is_pairs = labelled or options.text_a or tuple(texts[:2]) in names.pairs_in(grid.columns)
    if is_pairs and len(texts) > 1 and not names.NOT_ASKED.search(grid.columns[texts[1]]):
        return texts, True
    return asked or query_columns(grid, others) or (others if len(others) == 1 else []), False


def _build(name: str, grid: Grid, options: ReadOptions) -> TextSet:
    keep_each_pair_once(grid)
    role = (i for i, name in enumerate(grid.columns) if name.lower() in ("role", "sender", "speaker", "from"))
    speakers = [cell.lower() for cell in grid.column(next(role, None))]
    if OTHER_SPEAKERS & set(speakers):  # A message a row.
        spoken = zip(grid.rows.items(), speakers, strict=True)
        grid.rows = {line: row for (line, row), speaker in spoken if speaker not in OTHER_SPEAKERS}
        grid.say(f"Left out {counted(len(speakers) - len(grid.rows), 'message')} that no user wrote.")
    grid.check_count(min(len(grid.rows), 1), 1, "texts")
    group = find_column(grid, str(options.group or IGNORE), "group")
    columns, from_each = text_columns(grid, options, group)
    if not columns:
        raise ask(grid, "It is not clear which column holds the texts.", "text")
    if group in columns or (group is not None and not any(grid.column(group))):
        raise ask(grid, "The column of groups holds the texts, or is empty.", "group")
    where = listed(map(grid.name, columns))
    if len(grid.columns) > 1 or grid.chats:
        what = "each conversation's last user message, " if grid.columns[columns[0]] in grid.chats else ""
        grid.say(f"The texts are {what}in {where}. You can choose another column.", "text")
    texts, groups = list[str](), list[str]()
    rows = zip(list(grid.rows), grid.column(group), *map(grid.texts, columns), strict=True)
    for line, named, *cells in rows:
        filled = [cell for cell in cells if cell][: None if from_each else 1]
        texts += filled
        if group is not None:
            plain = " ".join(unicodedata.normalize("NFKC", named).casefold().split()).removesuffix(".")
            groups += [plain] * len(filled)
        if not filled or (from_each and not all(cells)):
            grid.note(line, f"a text is missing from {where}", skip=not filled)
    grid.check_count(len(texts), config.MAX_TEXTS, "texts")
    if group is not None:
        grid.say(f"{grid.name(group)} puts them in {counted(len(set(groups) - {''}), 'group')}.")
    if groups and len(set(groups)) == len(groups):
        grid.say("No two texts share a group, so every hit counts as wrong.")
    if blank := groups.count(""):
        grid.say(f"Hits of the {counted(blank, 'text')} with no group count as neither right nor wrong.")
    return TextSet(name, tuple(texts), *grid.account(), tuple(groups))
