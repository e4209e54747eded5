"""The turns of an interview that has no labels, where paragraphs that ask alternate with paragraphs that answer."""

from itertools import groupby

from ..common.schemas.discourse import Quote
from .page import FIRST_PERSON, SECOND_PERSON, Page, Span
from .turns import with_hearers
from .voices import Voices

FEWEST_QUESTIONS = 3
LONGEST_QUESTION = 150
_REQUESTS = frozenset({"tell", "describe", "explain", "please", "talk", "thank", "thanks"})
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
    roles = ("question", "answer")
    turns = [Quote(*span, "turn", voices.called(roles[n % 2]), rule=roles[n % 2]) for n, span in enumerate(spans)]
    return with_hearers(turns)


def _unquoted_pronouns(page: Page, span: Span) -> set[str]:
    """A story's dialogue is no interview."""
    return set() if page.forms[span.start] in ('"', "'") else page.pronouns(*span)
