"""WebVTT and SRT: the words of the cues, a paragraph for each turn."""

import html
import re
from collections.abc import Iterator

from ...errors import InputError
from ..characters import lines_of
from ..extracted import Extracted, spoken_article
from ..inputs import Input

_TIME = r"(?:\d{1,4}:)?\d\d?:\d\d(?:[.,:]\d{1,3})?"
_TIMES = re.compile(rf"\s*+{_TIME}\s*+-->\s*+{_TIME}")
_START = re.compile(rf"\s*+(?:WEBVTT\b|\d++[ \t]*+[\r\n]++{_TIMES.pattern})")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s++([^<>]*+)>")
_TAG = re.compile(r"</?[A-Za-z0-9][^<>]*+>|\{\\[^{}]*+\}")
_NEW_SPEAKER = re.compile(r"(?:[-–](?![-\d])|>>+)\s*+")
_NAME = r"[^\W\d_a-z][\w.'’-]*+(?:,? (?:[^\W_a-z][\w.'’-]*+|de|van|von|al|bin)){0,3}"
_LABEL = re.compile(rf"(?:({_NAME})(?: \([^()]{{1,40}}\))?|\[({_NAME})\]):(?:\s++|\Z)")


def is_subtitles(source: Input) -> bool:
    return bool(_START.match(source.opening) and "</COREF>" not in source.opening) or source.is_named(".vtt", ".srt")


def subtitle_articles(source: Input) -> Iterator[Extracted]:
    turns: list[tuple[str, list[str]]] = []
    for speaker, words in _utterances(source.text):
        if not turns or (speaker is not None and (not speaker or speaker != turns[-1][0])):
            turns.append((speaker or "", []))
        turns[-1][1].append(words)
    if not turns and not source.opening.lstrip().startswith("WEBVTT"):
        problem = "The subtitles have no cue, such as 00:00:01,000 --> 00:00:04,000."
        raise InputError("no-text", problem, "If it is plain text, give it the extension .txt.")
    yield Extracted("", spoken_article([(name, " ".join(filter(None, words))) for name, words in turns]))


def _utterances(content: str) -> Iterator[tuple[str | None, str]]:
    """Each stretch of words with its speaker: None if it does not change, and empty if it changes to one unknown."""
    previous, rolls = "", "<c>" in content  # Automatic captions show each line again above the next.
    for line in _cue_lines(content):
        pieces = _VOICE.split(line)
        for voice, marked in zip([None, *pieces[1::2]], pieces[::2], strict=True):
            speaker = voice and " ".join(html.unescape(voice).split())
            words = " ".join(html.unescape(_TAG.sub("", marked)).split())
            if rolls and words == previous:
                continue
            previous = words or previous
            if dash := _NEW_SPEAKER.match(words):
                speaker, words = speaker or "", words[dash.end() :]
            if not voice and (label := _LABEL.match(words)):
                speaker, words = label[1] or label[2], words[label.end() :]
            if words or speaker:
                yield speaker, words


def _cue_lines(content: str) -> Iterator[str]:
    """Comments, styles and the names of cues are left out."""
    cue: list[str] | None = None
    for line in lines_of(content):
        if _TIMES.match(line):
            yield from cue[:-1] if cue and cue[-1].strip().isdigit() else cue or ()
            cue = []
        elif cue and not line.strip():
            yield from cue
            cue = None
        elif cue is not None and line.strip():
            cue.append(line)
    yield from cue or ()
