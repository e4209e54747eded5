"""The turns of a transcript or a chat that labels its speakers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .stretch import Stretch

_WORD = r"(?:(?i:[a-z]|mrs?|ms|dr|prof|sen|rep|gov|gen|rev|lt|col|sgt|jr)\.|[^\W_a-z][\w'’-]*)"
_NAME = rf"(?!\d){_WORD}(?: (?:{_WORD}|de|van|von|al|bin)){{0,4}}"
_HANDLE = r"[a-z][\w.-]*(?: \d\d?(?=:\s))?"
_TIME = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T])?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?:[ \u202f]?[AaPp][Mm]|Z)?"
_STAMP = rf"[\[(]?{_TIME}(?: ?(?:-|–|-->) ?{_TIME})?[\])]?"
_ASIDE = r"(?: ?[(\[][^()\n]{1,40}[)\]]|, [A-Z][A-Z ,.'-]{1,50})"

# A transcript's lines may have been joined, so a label may also follow a sentence.
_BEFORE_COLON = re.compile(rf"(?:^[ \t]*|(?<=[.?!\])]) +)(?P<label>{_NAME}){_ASIDE}? ?\Z", re.MULTILINE)
_COLON = re.compile(r":(?=\s)")
_STOP_LABEL = re.compile(r"\b(?P<label>[QA])[.)](?=\s)")
_BRACKET_LABEL = re.compile(r"\[(?P<label>[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){0,3})\](?=\s+[A-Z])")
_ANY_TIME = re.compile(r":(?<=\d:)\d\d")


def _line(pattern: str) -> str:
    """It is compiled only when an article calls for it, as that takes a millisecond."""
    return rf"\n[ \t]*+{pattern}"


_TIMED = [
    # [10:02] marta: Hello    3/4/20, 10:02 - Marta Okonjo: Hello    10:02:03 From Marta to Everyone: Hello
    _line(
        rf"{_STAMP}(?: -)?[ \t]++(?:From[ \t]++)?(?P<label>[^\s:<]++(?: [^\s:]++){{0,3}}?)"
        r"(?: ++[Tt]o [^:\n]{1,40})? ?:(?=\s)"
    ),
    # 10:02 <marta> Hello
    _line(rf"{_STAMP}[ \t]++<[ @+]?(?P<label>[^\s<>]++)>"),
    # Marta Okonjo  00:01    Marta Okonjo — Today at 10:02 AM    [Marta Okonjo] 10:02:03    Marta Okonjo (00:01): Hello
    _line(
        rf"\[?(?P<label>{_NAME}|{_HANDLE})\]?(?: \([^()\d\n]{{1,30}}\))?[,:]?(?:[ \t]*+\n|[ \t])[ \t]*+"
        rf"(?:[-–—·|] )?(?:\w+day at )?{_STAMP}(?::(?=\s)|[ \t]*+(?=\n)|(?<=[\])]))"
    ),
    # 00:01 Marta Okonjo
    _line(rf"{_STAMP}(?:[ \t]*+\n|[ \t])[ \t]*+(?P<label>{_NAME})[ \t]*+(?=\n)"),
]
_UNTIMED = {
    # marta: Hello    <marta> Hello
    "handle": _line(rf"(?:@?(?={_HANDLE}:\s)|<(?=[^\s<>/@]++>[ \t]++[^\s<]))(?P<label>[^\s:>]++(?: \d++)?)[:>]"),
    # **Ida:** Hello    Ida> Hello    Ida - Hello
    "marked": _line(rf"(?:\*\*)?(?P<label>{_NAME}|{_HANDLE})(?::\*\*|\*\*:|>| [-–—])(?=[ \t])"),
    # MR. ADLER. Hello    Senator ADLER. Hello
    "record": _line(
        r"(?P<label>(?:(?:M[Rr][Ss]?|M[Ss]|D[Rr])\.|[A-Z][A-Za-z]++(?: [A-Z]{2,}+(?= ))?)"
        r" [A-Z][A-Z'’c-]++)\.[ \t]++(?=[A-Z])"
    ),
    # A name alone on its line, as in a play; perhaps with a post, as in `Ida Prowse -- Chief Executive`.
    "line": _line(rf"(?P<label>{_NAME})(?: \([^()\n]{{1,30}}\)| (?:--?|[–—]) [^\n]{{1,80}}(?<![.?!,]))?[ \t]*+(?=\n)"),
}
_CAPTION = rf"\n>>++(?:[ \t]*+(?P<label>{_NAME}):)?"
_QUOTED_ONCE = re.compile(r"\n>(?! ?>)")
_LONGEST_LABEL = 100
MOST_SINGLE_TURNS = 4
"""More labels than this that hardly recur are a list, such as a glossary."""
ROLES = {"q": "question", "question": "question", "a": "answer", "answer": "answer"}
_HEADINGS = (
    "note notes image images photo source sources example examples tip tips warning update editor subject from to cc "
    "date re sent tel phone fax email address step figure fig table chapter part section appendix summary abstract "
    "background methods results conclusion conclusions keywords price hours ps pros cons related credit caption "
    "text excerpt excerpts passage end begin applause laughter music inaudible crosstalk updated published posted time "
    "preface introduction overview witnesseth whereas by"
)
_NO_SPEAKERS = frozenset(_HEADINGS.split())
_SPOKEN = re.compile(r"\?|\b(?:[Ii]|[Mm]e|[Mm]y|[Mm]ine|myself|[Ww]e|us|[Oo]urs?|ourselves)\b")
_PERSONAL = re.compile(r"\?|\b(?:I|i|me|[Mm]y|[Yy]our?)\b")
_OF_ONESELF = re.compile(r"\b(?:I|[Mm]y|[Tt]hank you)\b")


class _Label(NamedTuple):
    """`end` is where the turn's own words begin."""

    start: int
    end: int
    name: str
    name_span: tuple[int, int]
    layout: str


def labelled_turns(text: str, is_person: Callable[[int, int], bool]) -> list[Stretch]:
    """A label counts if it has a time, recurs, names a person, or is Q or A. Somebody must say `I` or `we`, or ask."""
    lines = f"\n{text}\n"
    if "\n>>" in lines and not _QUOTED_ONCE.search(lines):
        return _caption_turns(lines)
    timed = [label for layout in _TIMED for label in _on_lines(layout, lines, "time")] if _ANY_TIME.search(text) else []
    found = _apart([*timed, *_colon_labels(text), *_on_lines(_UNTIMED["handle"], lines, "handle")])
    if turns := _turns(text, found, is_person, _SPOKEN):
        return turns
    if not _PERSONAL.search(text):
        return []
    tried = (
        _turns(text, _apart(list(_on_lines(_UNTIMED[name], lines, name))), is_person, _PERSONAL)
        for name in ("marked", "record", "line")
    )
    return next(filter(None, tried), [])


def _caption_turns(lines: str) -> list[Stretch]:
    """In closed captions, `>>` is a change of speaker, who may or may not be named."""
    marks = list(re.finditer(_CAPTION, lines))
    ends = [*(mark.start() for mark in marks[1:]), len(lines) - 2]
    return [
        Stretch(mark.end() - 1, end, mark["label"], "label", (mark.start("label") - 1, mark.end("label") - 1))
        if mark["label"]
        else Stretch(mark.end() - 1, end, "", "label", stranger=mark.start())
        for mark, end in zip(marks, ends, strict=True)
    ]


def _on_lines(pattern: str, lines: str, layout: str) -> Iterator[_Label]:
    """`lines` is the text with a line end before it, which lets the search leap from line to line."""
    for match in re.finditer(pattern, lines):
        yield _Label(
            match.start(), match.end() - 1, match["label"], (match.start("label") - 1, match.end("label") - 1), layout
        )


def _colon_labels(text: str) -> list[_Label]:
    colons = [colon.start() for colon in _COLON.finditer(text)]
    searches = (_BEFORE_COLON.search(text, max(0, at - _LONGEST_LABEL), at) for at in colons)
    found = [(match, match.end() + 1) for match in searches if match]
    bare = [*_BRACKET_LABEL.finditer(text), *(_STOP_LABEL.finditer(text) if "Q." in text or "Q)" in text else ())]
    found += [(match, match.end()) for match in bare if _opens_sentence(text, match.start())]
    return [_Label(match.start(), end, match["label"], match.span("label"), "label") for match, end in found]


def _opens_sentence(text: str, start: int) -> bool:
    before = text[max(0, start - 8) : start].rstrip(" \t")
    return not before or before[-1] in "\n.?!"


def _apart(labels: list[_Label]) -> list[_Label]:
    """Of those that overlap, the first and longest. A heading such as `Note:` is no label."""
    kept: list[_Label] = []
    for label in sorted(labels, key=lambda each: (each.start, -each.end)):
        if label.name.lower().split()[0].strip(".") not in _NO_SPEAKERS and (not kept or kept[-1].end <= label.start):
            kept.append(label)
    return kept


def _turns(
    text: str, labels: list[_Label], is_person: Callable[[int, int], bool], sign: re.Pattern[str]
) -> list[Stretch]:
    counts = Counter(label.name.lower() for label in labels)
    if len(counts) < 2:
        return []
    ends = [*(label.start for label in labels[1:]), len(text)]
    is_chat = _is_chat(text, labels, ends)

    def counts_as_label(label: _Label) -> bool:
        if label.layout == "time" or counts[label.name.lower()] > 1:
            return True
        if label.layout == "line":
            return is_person(*label.name_span) and (is_chat or max(counts.values()) > 1)
        is_shouted = label.name.isupper() and not text[label.end : label.end + 20].isupper()
        return is_chat or is_shouted or label.name.lower() in ROLES or is_person(*label.name_span)

    labels = list(filter(counts_as_label, labels))
    ends = [*(label.start for label in labels[1:]), len(text)]
    spoken = sum(bool(sign.search(text, label.end, end)) for label, end in zip(labels, ends, strict=False))
    speakers = len({label.name.lower() for label in labels})
    is_sure = is_chat or 2 * sum(label.layout == "time" for label in labels) > len(labels)
    is_talk = spoken > 1 and all(counts[label.name.lower()] > 1 and is_person(*label.name_span) for label in labels)
    is_list = (3 * spoken < len(labels) and not is_talk) or speakers > max(MOST_SINGLE_TURNS, 2 * len(labels) // 3)
    if speakers < 2 or not spoken or (is_list and not is_sure):
        return []
    return [
        Stretch(label.end, end, label.name, ROLES.get(label.name.lower(), "label"), label.name_span)
        for label, end in zip(labels, ends, strict=True)
    ]


def _is_chat(text: str, labels: list[_Label], ends: list[int]) -> bool:
    """Whether the text is all turns, nearly each of them personal, so that any word may be a name."""
    above = text[: labels[0].start].strip()
    if "\n" in above or len(above) > _LONGEST_LABEL:  # more than a title
        return False
    sign = _OF_ONESELF if above else _PERSONAL
    personal = sum(bool(sign.search(text, label.end, end)) for label, end in zip(labels, ends, strict=True))
    return personal >= 2 and 3 * personal >= 2 * len(labels)
