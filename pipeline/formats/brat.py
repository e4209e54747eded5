"""Reader of brat standoff files, such as corrected exports."""

import re
from itertools import accumulate, pairwise, product
from pathlib import PurePath
from urllib.parse import unquote

from ..errors import InputError
from ..layers.marked import MarkedDocument, Mention
from ..partition import Partition
from .characters import lines_of

_SPAN = re.compile(r"(T\S+)\t\S+ (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*) *(?:\t(.*))?")
_LINK = re.compile(r"(?:\*|R\S+)\t(\S+)((?: +\S+)+) *(?:\t.*)?")
_EVENT = re.compile(r"(E\S+)\t\S+:(T\S+)")
_NAME_PART = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_IDENTITY = re.compile(r"(?:coref|ident|anaph|cataph|equiv|alias|same)\w*", re.IGNORECASE)
# Any other word, such as "bridging", "near" or "part", may make it a looser relation.
_NEUTRAL = re.compile(
    "as|is|of|to|with|has|rel|relation|link|chain|direct|strict|exact|full|entity|event|mention|referent|object"
    "|person|per|org|organi[sz]ation|place|loc|location|name|nominal|pronoun|pronominal",
    re.IGNORECASE,
)


def read_brat(annotations: str, text: str, file: str) -> MarkedDocument:
    """Mentions joined by an equivalence or a relation such as `Coreference` are one chain."""
    rows = list(enumerate(lines_of(annotations), 1))
    text, mentions = _fitted([(line, row) for line, row in rows if row.startswith("T")], text, file)
    spelled = (name for name, mention in mentions.items() if text[mention.start : mention.end].strip())
    ordered = sorted(spelled, key=lambda name: (mentions[name].start, -mentions[name].end))
    places, chains = {name: place for place, name in enumerate(ordered)}, Partition()
    triggers = {event[1]: event[2] for _, row in rows if (event := _EVENT.match(row))}
    warnings = []
    for line, row in ((line, row) for line, row in rows if row.startswith(("*", "R"))):
        if not (link := _LINK.fullmatch(row)):
            raise _broken(file, line, "this is not a relation between spans.")
        if not _means_identity(link[1]):
            warnings.append(f"{file}: '{link[1]}' relations are not read as coreference.")
            continue
        names = [triggers.get(name, name) for name in (each.rpartition(":")[2] for each in link[2].split())]
        if unknown := [name for name in names if name not in mentions]:
            raise _broken(file, line, f"{unknown[0]} is not defined.")
        for one, other in pairwise(places[name] for name in names if name in places):
            chains.join(other, one)
    numbers = chains.numbered(places.values())
    numbered = [mentions[name]._replace(chain=numbers[place]) for name, place in places.items()]
    return MarkedDocument(unquote(PurePath(file).stem), text, numbered, "brat", file, warnings=warnings)


def _means_identity(relation: str) -> bool:
    parts = _NAME_PART.findall(re.sub("(?i)co[-_]?ref", "Coref", relation.title() if relation.isupper() else relation))
    return any(map(_IDENTITY.fullmatch, parts)) and all(_IDENTITY.fullmatch(p) or _NEUTRAL.fullmatch(p) for p in parts)


def _fitted(rows: list[tuple[int, str]], text: str, file: str) -> tuple[str, dict[str, Mention]]:
    """brat counts a byte-order mark, which `text` has lost; and the line ends may have changed since it counted."""
    errors = []
    for mark, version in product((0, 1), dict.fromkeys([text, text.replace("\r\n", "\n")])):
        try:
            return version, _mentions(rows, version, mark, file)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _mentions(rows: list[tuple[int, str]], text: str, mark: int, file: str) -> dict[str, Mention]:
    mentions = {}
    for line, row in rows:
        if not (span := _SPAN.fullmatch(row)) or span[1] in mentions:
            raise _broken(file, line, f"{span[1]} is defined twice." if span else "this is not a span.")
        edges = [max(int(edge) - mark, 0) for edge in re.findall(r"\d+", span[2])]
        listed = list(zip(edges[::2], edges[1::2], strict=True))
        fragments = sorted(listed)
        spellings = [" ".join(text[start:end] for start, end in order).split() for order in (listed, fragments)]
        stated = (span[3] or "").replace("\ufeff", "").split()
        if not all(start <= end <= len(text) for start, end in listed) or (stated and stated not in spellings):
            raise _broken(file, line, f"the text does not have {span[3]!r} at {span[2]}.")
        ends = list(accumulate((end for _, end in fragments), max))
        gaps = zip(ends, (start for start, _ in fragments[1:]), strict=False)
        mentions[span[1]] = Mention(
            fragments[0][0], ends[-1], 0, gaps=tuple(gap for gap in gaps if text[slice(*gap)].strip())
        )
    return mentions


def _broken(file: str, line: int, problem: str) -> InputError:
    return InputError("broken-brat", f"{file}, line {line}: {problem}", "Mend the line, and leave the .txt as it was.")
