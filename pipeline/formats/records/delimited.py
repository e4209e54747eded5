"""CSV and TSV, as programs and spreadsheets save them."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...errors import InputError
from ..characters import ends_sentence, has_stray_bytes, lines_of
from ..extracted import Extracted
from ..inputs import HEAD_BYTES, Input
from ..limits import MAX_ARTICLE_CHARACTERS, check_length
from ..naming import at
from .fields import field_name, has_text, no_text, record_article, text_fields, wanted_fields

_SUFFIXES = (".csv", ".tsv", ".tab")
_DELIMITERS = ",;\t|"
_WORD = r"[^\W\d]\w*+"
_NAME = rf"{_WORD}(?: \w++){{0,2}}+"
_NAMES = re.compile(rf"(?:{_NAME}(?:(\t){_NAME})++|{_WORD}([,;]){_WORD}(?:\2{_WORD})*+)[\r\n]")
_LINES_SEARCHED = 20
_LONGEST_NAME = 60
_MOST_LINES_READ_AGAIN = 100
_QUOTE_IT = 'Put a text in quotes if it holds the separator or a line end, and double each " in it.'


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]

    @property
    def width(self) -> int:
        return sum(1 for name in self.names if name)


def is_delimited(source: Input) -> bool:
    """Under another name, a table is known by a header that prose could not pass for."""
    if source.is_named(*_SUFFIXES):
        return True
    if source.suffix not in ("", ".txt") or source.opening.lstrip().startswith("<"):
        return False
    header = _header(source)
    if header is None or header.width < 2:
        return header is None and _is_table_of_other_names(source.opening)
    first, *below = islice(lines_of(source.opening), header.line - 1, header.line + _LINES_SEARCHED)
    has_known_names = len(wanted_fields(source.settings).intersection(map(field_name, header.names))) > 1
    is_terse = header.delimiter == "\t" or (header.delimiter != "|" and " " not in first.strip())
    with suppress(csv.Error):
        rows = [row for row in csv.reader(below, delimiter=header.delimiter, quoting=csv.QUOTE_NONE) if any(row)]
        is_table = bool(rows) and all(len(row) >= len(header.names) for row in rows)
        return is_terse and ((has_known_names and (header.line == 1 or is_table)) or (header.line == 1 and is_table))
    return False


def _is_table_of_other_names(opening: str) -> bool:
    """Short names above even rows that hold sentences. In a transcript, the first line's speaker comes again."""
    first = _NAMES.match(opening)
    if not first or "</COREF>" in opening:
        return False
    delimiter = first[1] or first[2]
    with suppress(csv.Error):
        rows = filter(any, csv.reader(lines_of(opening), delimiter=delimiter))
        names, *below = islice(rows, _LINES_SEARCHED)
        below = below[:-1] if len(opening) > HEAD_BYTES // 4 else below  # The opening may end within a row.
        is_even = len(below) > 1 and all(len(row) == len(names) and row[0] != names[0] for row in below)
        return is_even and any(ends_sentence(cell) and " " in cell for row in below for cell in row)
    return False


def delimited_articles(source: Input) -> Iterator[Extracted | InputError]:
    header = _header(source)
    if header is None:
        likeliest = max(_candidates(source), key=lambda each: each.width, default=_Header(0, "", []))
        error = no_text(filter(None, likeliest.names), source.settings, "column")
        if source.suffix in _SUFFIXES:
            raise error
        raise InputError(error.code, error.problem, f"{error.advice} If it is no table, give --set reader.format=text.")
    if len(header.names) == 1:  # Nothing shows the separator, and whichever it is not stands unquoted in the texts.
        header = header._replace(delimiter="\x1f")
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ARTICLE_CHARACTERS))
    for line, cells in _Rows(islice(source.lines(), header.line, None), header):
        if isinstance(cells, InputError):
            yield at(f"{source.name}, line {line}", cells)
        elif not any(map(str.strip, cells)) or cells == header.names:
            continue
        elif fault := _fault(cells, header, source):
            yield at(f"{source.name}, line {line}", fault)
        else:
            record = dict.fromkeys(header.names, "") | dict(zip(header.names, cells, strict=False))
            yield record_article(record, source.name, "line", line, source.settings)


def _fault(cells: Sequence[str], header: _Header, source: Input) -> InputError | None:
    ends_before_text = len(cells) < len(header.names) and not has_text(header.names[: len(cells)], source.settings)
    if ends_before_text or any(map(str.strip, cells[len(header.names) :])):
        return InputError(
            "broken-table", f"The header has {len(header.names)} cells, and this row {len(cells)}.", _QUOTE_IT
        )
    if not (source.settings.encoding or source.is_guess) and any(map(has_stray_bytes, cells)):
        problem = f"The row is not in {source.encoding}, as those above it are."
        return InputError("wrong-encoding", problem, "Mend it, or name the file's encoding with --encoding.")
    return None


def _header(source: Input) -> _Header | None:
    """The first row that names the text. A title above it may be such a name too, but stands alone."""
    wanted = text_fields(source.settings)
    if not any(name.rpartition("_")[2] in source.opening[:4096].lower() for name in wanted):
        return None
    named = [each for each in _candidates(source) if any(field_name(name) in wanted for name in each.names)]
    return min(named, key=lambda each: (each.width < 2, each.line, -len(each.names)), default=None)


def _candidates(source: Input) -> Iterator[_Header]:
    delimiters = _DELIMITERS if source.suffix not in (".tsv", ".tab") else "\t" + _DELIMITERS
    for number, line in enumerate(islice(lines_of(source.opening), _LINES_SEARCHED), 1):
        for delimiter in delimiters:
            with suppress(csv.Error):
                names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
                if number == 1 or all(len(name) <= _LONGEST_NAME for name in names):
                    yield _Header(number, delimiter, names)


class _Rows:
    """Each row with the number of its first line. After a stray quote, the lines that it swallowed are read again."""

    def __init__(self, lines: Iterator[str], header: _Header) -> None:
        self._lines, self._header = lines, header
        self._again: deque[str] = deque()
        self._taken: list[str] = []
        self._length = 0

    def __iter__(self) -> Iterator[tuple[int, list[str] | InputError]]:
        line, is_tabbed = self._header.line + 1, self._header.delimiter == "\t"
        while True:
            self._taken, self._length = [], 0
            cells: list[str] | InputError | None
            try:
                rows = csv.reader(
                    iter(self._take, None),
                    delimiter=self._header.delimiter,
                    strict=True,
                    skipinitialspace=not is_tabbed,
                )
                cells = next(rows, None)
                if is_tabbed and self._are_rows_of_their_own():
                    raise csv.Error
            except csv.Error as error:
                cells = self._after_stray_quote(error, is_tabbed)
            except InputError as error:
                if not self._taken:
                    raise
                cells = error
            if cells is None:
                return
            yield line, cells
            line += len(self._taken)

    def _take(self) -> str | None:
        line = self._again.popleft() if self._again else next(self._lines, None)
        if line is not None:
            self._taken.append(line)
            self._length += len(line)
            check_length(self._length)
        return line

    def _are_rows_of_their_own(self) -> bool:
        tabs = len(self._header.names) - 1
        return len(self._taken) > 1 and tabs > 0 and all(line.count("\t") == tabs for line in self._taken)

    def _after_stray_quote(self, error: csv.Error, is_tabbed: bool) -> list[str] | InputError:
        """Most programs write TSV with no quoting at all, so there a quote is text."""
        if len(self._taken) > _MOST_LINES_READ_AGAIN and not (is_tabbed and self._are_rows_of_their_own()):
            return InputError(
                "broken-table", f"A quote here runs on for {len(self._taken):,} lines, which are not read.", _QUOTE_IT
            )
        self._again.extendleft(reversed(self._taken[1:]))
        del self._taken[1:]
        if is_tabbed:
            return self._taken[0].rstrip("\r\n").split("\t")
        return InputError("broken-table", f"The row's quotes do not pair up ({error}).", _QUOTE_IT)
