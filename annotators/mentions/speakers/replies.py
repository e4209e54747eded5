"""The earlier messages in a mail: those quoted with `>`, and those below a `From:` header or an `On ... wrote:`."""

import re
from collections.abc import Iterator, Sequence

from ....pipeline.layers import Paragraph
from .stretch import Stretch

_QUOTING = re.compile(r"(?:[ \t]*+>)*+")
_WROTE = re.compile(r"(?:\s(?:wrote|writes|said)\s?|(?<=>)):\s*+\Z")
_AUTHOR = re.compile(
    r"""(?<![^\s"'])(?!(?:[AP]M|UTC|GMT|[A-Z]{1,2}[SD]?T|On|at)\b)(?P<name>[^\W\d][^\s,<>()"]*(?:\s[^\W\d][^\s,<>()"]*){0,3})"""
    r"""["']?\s*+(?:<[^<>]*+>|\([^()]*+\))?,?\Z"""
)
_DATED = re.compile(r"(?:\A|\n)On\s[^\n]*(?:\d:\d\d|@)")
_FROM = re.compile(
    r"""From:[ \t]*+["']?(?P<name>[^\n<>\[\]"(]*[^\s<>\[\]"'(])[^\n]*+(?=(?:\s*+>)*+\s*+(?:To|Sent|Date|Subject|Cc):)"""
)
_HEADER = re.compile(r"(?:To|Sent|Date|Subject|Cc|Bcc|Reply-To|Importance|Attachments):")
_I = re.compile(r"\b(?:I|[Mm]y|me)\b")
_LONGEST_ATTRIBUTION = 200
_SIGNS = ("\n>", "\n >", "wrote:", "From:")


def reply_turns(text: str, paragraphs: Sequence[Paragraph], has_sender: bool) -> list[Stretch]:
    """With `has_sender`, the newest message is known to be one, and is left to the caller."""
    if not (text.startswith(">") or any(sign in text for sign in _SIGNS)):
        return []
    turns = list(_by_paragraph(text, paragraphs, has_sender))
    is_thread = not has_sender and any(
        turn.name or (turn.rule != "writer" and _I.search(text, *turn[:2])) for turn in turns
    )
    merged: list[Stretch] = []
    for turn in turns:
        if merged and merged[-1][2:] == turn[2:]:
            merged[-1] = merged[-1]._replace(end=turn.end)
        else:
            merged.append(turn)
    return [turn for turn in merged if turn.rule != "writer" or is_thread]


def _by_paragraph(text: str, paragraphs: Sequence[Paragraph], is_mail: bool) -> Iterator[Stretch]:
    authors = {0: Stretch(0, 0, "", "writer", stranger=len(text))}
    depths = [_QUOTING.match(text, text.rfind("\n", 0, each.start) + 1)[0].count(">") for each in paragraphs]  # type: ignore[index]
    depths = depths if 1 in depths else [0] * len(depths)  # `>>` alone is how captions change speaker.
    in_header = False
    for (start, end, _), depth, next_depth in zip(paragraphs, depths, [*depths[1:], 0], strict=False):
        if sender := _FROM.match(text, start, end + _LONGEST_ATTRIBUTION):
            authors, in_header = _with_author(authors, depth, sender, "header"), True
            continue
        if in_header := in_header and bool(_HEADER.match(text, start)):
            continue
        yield authors.setdefault(depth, Stretch(0, 0, "", "reply", stranger=start))._replace(start=start, end=end)
        near = max(start, end - _LONGEST_ATTRIBUTION)
        if (wrote := _WROTE.search(text, near, end)) and (author := _AUTHOR.search(text, near, wrote.start())):
            is_unquoted = next_depth == depth and "wrote" in wrote[0] and _DATED.search(text[near:end])
            if next_depth > depth or is_unquoted:
                authors = _with_author(authors, next_depth, author, "reply")
        elif not is_mail and next_depth < depth and not authors[depth].name:
            del authors[depth]  # Outside a mail, the next block quotation may be anybody's.


def _with_author(authors: dict[int, Stretch], depth: int, match: re.Match[str], rule: str) -> dict[int, Stretch]:
    """Those who were quoted more deeply belonged to another message."""
    author = Stretch(0, 0, " ".join(match["name"].split()), rule, match.span("name"))
    return {above: each for above, each in authors.items() if above < depth} | {depth: author}
