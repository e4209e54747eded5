"""Reader of brat standoff files, such as corrected exports."""

import re
from pathlib import PurePath
from urllib.parse import unquote

from ..errors import InputError
from ..layers.marked import MarkedDocument, Mention
from ..partition import Partition
from .characters import lines_of

_SPAN = re.compile(r"(T\S+)\t\S+ (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\t(.*))?")
_LINK = re.compile(r"(?:\*|R\S+)\t(\S+)((?: (?:\w+:)?T\S+){2,})\s*")
_MEANS_IDENTITY = re.compile("coref|ident|anaph|equiv|alias|same", re.IGNORECASE)


def read_brat(annotations: str, text: str, file: str) -> MarkedDocument:
    """Mentions joined by an equivalence or a relation such as `Coreference` are one chain."""
    rows = list(enumerate(lines_of(annotations), 1))
    spans = [(line, row) for line, row in rows if row.startswith("T")]
    try:
        mentions = _mentions(spans, text, file)
    except InputError:
        if "\r\n" not in text:
            raise
        text = text.replace("\r\n", "\n")  # the line ends were changed after the offsets were counted
        mentions = _mentions(spans, text, file)
    ordered = sorted(mentions, key=lambda name: (mentions[name].start, -mentions[name].end))
    places, chains = {name: place for place, name in enumerate(ordered)}, Partition()
    warnings = []
    for line, row in rows:
        if row.startswith(("*", "R")):
            if not (link := _LINK.fullmatch(row)):
                raise _broken(file, line, "this is not a relation between spans.")
            if _MEANS_IDENTITY.search(link[1]):
                _join(chains, places, [each.rpartition(":")[2] for each in link[2].split()], file, line)
            else:
                warnings.append(f"{file}: '{link[1]}' relations are not read as coreference.")
    numbers = chains.numbered(places.values())
    numbered = [mentions[name]._replace(chain=numbers[place]) for name, place in places.items()]
    return MarkedDocument(unquote(PurePath(file).stem), text, numbered, "brat", file, warnings=warnings)


def _mentions(rows: list[tuple[int, str]], text: str, file: str) -> dict[str, Mention]:
    mentions = {}
    for line, row in rows:
        if not (span := _SPAN.fullmatch(row)) or span[1] in mentions:
            raise _broken(file, line, f"{span[1]} is defined twice." if span else "this is not a span.")
        edges = list(map(int, re.findall(r"\d+", span[2])))
        words = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)).split()
        if (
            not words
            or edges != sorted(edges)
            or edges[-1] > len(text)
            or words != (span[3] or " ".join(words)).split()
        ):
            raise _broken(file, line, f"the text does not have {span[3]!r} at {span[2]}.")
        gaps = zip(edges[1:-1:2], edges[2::2], strict=True)
        mentions[span[1]] = Mention(
            edges[0], edges[-1], 0, gaps=tuple(gap for gap in gaps if text[slice(*gap)].strip())
        )
    return mentions


def _join(chains: Partition, places: dict[str, int], names: list[str], file: str, line: int) -> None:
    if unknown := [name for name in names if name not in places]:
        raise _broken(file, line, f"{unknown[0]} is not defined.")
    for name in names[1:]:
        chains.join(places[name], places[names[0]])


def _broken(file: str, line: int, problem: str) -> InputError:
    return InputError("broken-brat", f"{file}, line {line}: {problem}", "Mend the line, and leave the .txt as it was.")
