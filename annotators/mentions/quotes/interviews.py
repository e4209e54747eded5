"""The turns of an interview that has no labels, where paragraphs that ask alternate with paragraphs that answer."""

from collections import Counter
from itertools import groupby

from ...common.schemas.discourse import Quote
from .page import FIRST_PERSON, SECOND_PERSON, Page, Span
from .voices import Voices

FEWEST_QUESTIONS = 3
LONGEST_QUESTION = 150
_REQUESTS = frozenset({"tell", "describe", "explain", "please", "talk", "thank", "thanks"})
_MEETINGS = frozenset({"interview", "interviews", "interviewed", "spoke", "speaks", "talked", "talks", "met", "asked"})
_CREDITS = frozenset({"by", "image", "photo", "reporter", "correspondent", "interviewer"})
_SINGULAR = frozenset({"i", "me", "my"})


def _is_question(page: Page, paragraph: Span) -> bool:
    words = page.forms[paragraph.start : paragraph.end]
    if len(words) > LONGEST_QUESTION or words[0] == '"':
        return False
    own = sum(word.lower() in _SINGULAR for word in words)
    other = sum(word.lower() in SECOND_PERSON for word in words)
    if words[-1] == "?":
        return own <= other + 1
    return other > own and (("?" in words and len(words) < LONGEST_QUESTION / 2) or words[0].lower() in _REQUESTS)


def interview_turns(page: Page, voices: Voices) -> list[Quote]:
    runs = [(asks, list(run)) for asks, run in groupby(page.paragraphs, lambda each: _is_question(page, each))]
    spans = [Span(run[0].start, run[-1].end) for _, run in runs]
    if runs and not runs[0][0]:  # the introduction
        del spans[0]
    pairs = list(zip(spans[::2], spans[1::2], strict=False))
    addressed = sum(not SECOND_PERSON.isdisjoint(page.pronouns(*question)) for question, _ in pairs)
    answered = sum(not FIRST_PERSON.isdisjoint(_unquoted_pronouns(page, answer)) for _, answer in pairs)
    if len(pairs) < FEWEST_QUESTIONS or 4 * addressed < len(pairs) or 2 * answered <= len(pairs):
        return []
    guest = _interviewee(page, spans[0].start)
    host_voice, guest_voice = voices.called("question"), voices.of(guest) if guest >= 0 else voices.called("answer")
    questions = [Quote(*span, "turn", host_voice, guest_voice, -1, "question") for span in spans[::2]]
    return questions + [Quote(*span, "turn", guest_voice, host_voice, guest, "answer") for span in spans[1::2]]


def _interviewee(page: Page, end: int) -> int:
    """The person whom the introduction says was interviewed, or else the one that it names most; -1 for none."""
    people = [name for name in page.people(0, end) if _CREDITS.isdisjoint(_words_before(page, name.start, 3))]
    scores: Counter[str] = Counter()
    for name in people:
        is_met = not _MEETINGS.isdisjoint(_words_before(page, name.start, 8))
        scores[page.forms[name.end - 1]] += 3 if is_met else 1
    best = max(people, key=lambda name: (scores[page.forms[name.end - 1]], name.end - name.start), default=None)
    return page.mention_head(best.start) if best else -1


def _words_before(page: Page, token: int, count: int) -> list[str]:
    return [form.lower() for form in page.forms[max(page.sentence(token).start, token - count) : token]]


def _unquoted_pronouns(page: Page, span: Span) -> set[str]:
    """A story's dialogue is no interview."""
    return set() if page.forms[span.start] in ('"', "'") else page.pronouns(*span)
