"""The turns of the `speakers` layer as passages, each with its voice, its hearer and the name of its speaker."""

from collections import defaultdict
from collections.abc import Sequence

from ...common.schemas.discourse import Quote, Turn
from .page import Page
from .voices import Voices

_ROLES = ("question", "answer")


def turn_passages(page: Page, turns: Sequence[Turn], voices: Voices) -> list[Quote]:
    named = _named_in_text(page, turns)
    voice_of: dict[int, int] = {}
    taken: set[int] = set()
    passages = []
    for turn in turns:
        has_label = turn.label_start >= 0 and turn.rule not in _ROLES
        head = (
            page.mention_head(page.head_of(turn.label_start, turn.label_end))
            if has_label
            else named.get(turn.speaker, -1)
        )
        if turn.speaker not in voice_of:
            # A person's quotations share the voice of their turns, but two speakers never do.
            voice = voices.of(head) if head >= 0 and page.is_person(head) else voices.new()
            voice_of[turn.speaker] = voices.new() if voice in taken else voice
            taken.add(voice_of[turn.speaker])
        passages.append(Quote(turn.start, turn.end, "turn", voice_of[turn.speaker], speaker=head, rule=turn.rule))
    return _with_hearers(passages)


def _named_in_text(page: Page, turns: Sequence[Turn]) -> dict[int, int]:
    """For speakers with no label, the head of the first person's name that fits them and no other."""
    if all(turn.label_start >= 0 or not turn.name for turn in turns):
        return {}
    by_word: dict[str, set[int]] = defaultdict(set)
    for turn in turns:
        for word in turn.name.lower().split():
            by_word[word].add(turn.speaker)
    heads: dict[int, int] = {}
    for name in page.people(0, len(page)):
        fitting = set.intersection(*(by_word[form.lower()] for form in page.forms[name.start : name.end]))
        if len(fitting) == 1:
            heads.setdefault(fitting.pop(), page.mention_head(name.start))
    return heads


def _with_hearers(turns: Sequence[Quote]) -> list[Quote]:
    """A turn addresses the speaker before it; a question, or the first turn, addresses the next."""
    addressed = []
    for index, turn in enumerate(turns):
        before = [each.voice for each in turns[max(0, index - 3) : index] if each.voice != turn.voice]
        after = [each.voice for each in turns[index + 1 : index + 4] if each.voice != turn.voice]
        hearers = after[:1] + before[-1:] if turn.rule == "question" else before[-1:] + after[:1]
        addressed.append(turn._replace(hearer=hearers[0]) if hearers else turn)
    return addressed
