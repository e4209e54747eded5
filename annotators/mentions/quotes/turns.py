"""The turns of a transcript that labels its speakers: `Name:`, `[Name]`, or `Q:` and `A:`."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ....pipeline.layers import Article
from ...common.schemas.discourse import Quote
from .page import FIRST_PERSON, Page
from .voices import Voices

_WORD = r"(?:(?i:[a-z]|mrs?|ms|dr|prof|sen|rep|gov|gen|rev|lt|col|sgt|jr)\.|[^\W_a-z][\w'’-]*)"
# A transcript's lines may have been joined, so a label may also follow a sentence.
_BEFORE_COLON = re.compile(
    rf"(?:^[ \t]*|(?<=[.?!\])]) +)(?!\d)(?P<label>{_WORD}(?: (?:{_WORD}|de|van|von|al|bin)){{0,4}})"
    r"(?: ?[(\[][^()\n]{1,40}[)\]]|, [A-Z][A-Z ,.'-]{1,50})? ?\Z",
    re.MULTILINE,
)
_COLON = re.compile(r":(?=\s)")
_STOP_LABEL = re.compile(r"\b(?P<label>[QA])[.)](?=\s)")
_BRACKET_LABEL = re.compile(r"\[(?P<label>[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){0,3})\](?=\s+[A-Z])")
_LONGEST_LABEL = 100
MOST_SINGLE_TURNS = 4
"""More labels than this that hardly recur are a list, such as a glossary."""
_ROLES = {"q": "question", "question": "question", "a": "answer", "answer": "answer"}
_HEADINGS = (
    "note notes image images photo source sources example examples tip tips warning update editor subject from to cc "
    "date re sent tel phone fax email address step figure fig table chapter part section appendix summary abstract "
    "background methods results conclusion conclusions keywords price hours ps pros cons related credit caption "
    "text excerpt excerpts passage end begin applause laughter music inaudible crosstalk"
)
_NO_SPEAKERS = frozenset(_HEADINGS.split())


class Label(NamedTuple):
    """In characters. `end` is where the turn's own words begin."""

    start: int
    name_end: int
    end: int
    name: str


def speaker_labels(article: Article) -> list[Label]:
    """The labels of a text that has at least two different ones."""
    text = article.text
    colons = [colon.start() for colon in _COLON.finditer(text)]
    searches = (_BEFORE_COLON.search(text, max(0, at - _LONGEST_LABEL), at) for at in colons if len(colons) > 1)
    found = [(match, match.end() + 1) for match in searches if match]
    bare = [*_BRACKET_LABEL.finditer(text), *(_STOP_LABEL.finditer(text) if "Q." in text or "Q)" in text else ())]
    found += [(match, match.end()) for match in bare if _opens_sentence(text, match.start())]
    labels = [Label(match.start(), match.end("label"), end, match["label"].lower()) for match, end in found]
    labels = sorted(label for label in labels if label.name.split()[0].strip(".") not in _NO_SPEAKERS)
    return labels if len({label.name for label in labels}) > 1 else []


def _opens_sentence(text: str, start: int) -> bool:
    before = text[max(0, start - 8) : start].rstrip(" \t")
    return not before or before[-1] in "\n.?!"


def labelled_turns(page: Page, labels: list[Label], voices: Voices) -> list[Quote]:
    """A label counts if it recurs, names a person, or is Q or A. Somebody must say `I` or `we`, or ask."""
    counts = Counter(label.name for label in labels)
    heads = {label: _label_head(page, label) for label in labels}
    labels = [
        label
        for label in labels
        if counts[label.name] > 1 or label.name in _ROLES or page.is_person(heads[label]) or _is_shouted(page, label)
    ]
    ends = [*(bisect_left(page.starts, label.start) for label in labels[1:]), len(page)]
    spans = {label: (bisect_left(page.starts, label.end), end) for label, end in zip(labels, ends, strict=False)}
    spoken = [span for span in spans.values() if _is_spoken(page, *span)]
    speakers = len({label.name for label in labels})
    if speakers < 2 or 3 * len(spoken) < len(spans) or speakers > max(MOST_SINGLE_TURNS, 2 * len(labels) // 3):
        return []
    first_heads: dict[str, int] = {}
    turns = []
    for label, (start, end) in spans.items():
        if start >= end:
            continue
        if role := _ROLES.get(label.name):
            turns.append(Quote(start, end, "turn", voices.called(role), rule=role))
        else:
            first = first_heads.setdefault(label.name, heads[label])
            voice = voices.of(first) if page.is_person(first) else voices.called(label.name)
            turns.append(Quote(start, end, "turn", voice, speaker=heads[label], rule="label"))
    return _with_hearers(turns)


def _is_spoken(page: Page, start: int, end: int) -> bool:
    return not FIRST_PERSON.isdisjoint(page.pronouns(start, end)) or "?" in page.forms[start:end]


def _label_head(page: Page, label: Label) -> int:
    end = bisect_left(page.starts, label.name_end)
    return page.mention_head(page.head_of(min(bisect_left(page.starts, label.start), end - 1), end))


def _is_shouted(page: Page, label: Label) -> bool:
    text = page.article.text
    return text[label.start : label.name_end].isupper() and not text[label.end : label.end + 20].isupper()


def _with_hearers(turns: Sequence[Quote]) -> list[Quote]:
    """A turn addresses the speaker before it; a question, or the first turn, addresses the next."""
    addressed = []
    for index, turn in enumerate(turns):
        before = [each.voice for each in turns[max(0, index - 3) : index] if each.voice != turn.voice]
        after = [each.voice for each in turns[index + 1 : index + 4] if each.voice != turn.voice]
        hearers = after[:1] + before[-1:] if turn.rule == "question" else before[-1:] + after[:1]
        addressed.append(turn._replace(hearer=hearers[0]) if hearers else turn)
    return addressed
