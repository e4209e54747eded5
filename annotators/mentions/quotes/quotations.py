"""Gives each quotation its speaker, by the first rule that finds one."""

from dataclasses import dataclass

from ...common.schemas.discourse import Quote
from ...common.vocabulary.nouns import noun_class
from .marks import is_speech, is_utterance
from .page import Page, Span
from .reporting import REACH, Report, report_among, report_tag, subject
from .voices import Voices

_ANSWERING = ("repl", "answer", "respond", "retort", "counter", "rejoin")


@dataclass
class _Level:
    """The passages directly inside one quotation, or inside the article."""

    span: Span
    quotes: list[Quote]
    prose_start: int
    """Where the last quoted passage ended, scare quotes aside."""


def quotations(page: Page, spans: list[Span], voices: Voices) -> list[Quote]:
    spans = [span for span in spans if is_speech(page, span) or is_utterance(page, span)]
    levels = [_Level(Span(0, len(page)), [], 0)]
    found = []
    for index, span in enumerate(spans):
        while span.start >= levels[-1].span.end:
            levels.pop()
        level = levels[-1]
        if span.end > level.span.end:  # marks that cross
            continue
        following = (spans[later].start for later in range(index + 1, len(spans)) if spans[later].start >= span.end)
        before = Span(level.prose_start, span.start)
        after = Span(span.end, min(next(following, len(page)), level.span.end))
        if quote := _attributed(page, before, span, after, level.quotes, voices):
            found.append(quote)
            level.quotes.append(quote)
            level.prose_start = span.end
            levels.append(_Level(span, [], span.start + 1))
    return found


def _attributed(
    page: Page, before: Span, span: Span, after: Span, earlier: list[Quote], voices: Voices
) -> Quote | None:
    last = earlier[-1] if earlier else None
    rule, report = _own_report(page, before, span, after)
    if not report and not is_speech(page, span):
        return None
    gap = page.paragraph(span.start) - page.paragraph(last.end - 1) if last else -1
    if last and page.sentences[last.end - 1] == page.sentences[span.start] and _same_report(page, last, report):
        return last._replace(start=span.start, end=span.end, rule="split")
    if not report:
        rule, report = "sentence_before", _report_before(page, before, span, has_spoken=gap == 0)
        if last and report and gap == 1 and page.sentences[report.verb] == page.sentences[last.end - 1]:
            report = None
    if report:
        voice = last.voice if last and _speaks_on(page, last, report.speaker, gap) else voices.of(report.speaker)
        hearer = voices.of(report.hearer) if report.hearer >= 0 else _partner(page, last, voice, report.verb, gap)
        return Quote(*span, "quotation", voice, hearer, report.speaker, rule)
    reply = _reply(page, span, earlier, voices) if gap == 1 else None
    if last and gap in (0, 1) and not reply:
        return last._replace(start=span.start, end=span.end, rule="same_speaker")
    if (actor := _actor_after(page, span, after)) >= 0:
        return Quote(*span, "quotation", voices.of(actor), reply.hearer if reply else -1, actor, "sentence_after")
    return reply or Quote(*span, "quotation", voices.new(), rule="unattributed")


def _own_report(page: Page, before: Span, span: Span, after: Span) -> tuple[str, Report | None]:
    """The report in the quotation's own sentence. After a closing comma, that which follows it comes first."""
    lead, tail = _lead(page, before, span), _tail(page, span, after)
    leading = report_among(page, range(lead.end - 1, max(lead.start, lead.end - REACH) - 1, -1), lead)
    is_open = page.forms[span.end - 2] in (",", "?", "!") and is_utterance(page, span)
    if leading and (not is_open or leading.verb >= span.start - 3):
        return "verb_before", leading
    trailing = report_tag(page, tail) if is_open else None
    trailing = trailing or report_among(page, range(tail.start, min(tail.end, tail.start + REACH)), tail)
    return ("verb_after", trailing) if trailing else ("verb_before", leading)


def _lead(page: Page, before: Span, span: Span) -> Span:
    """The words of the sentence before the quotation, even if the sentence was cut after `said:`."""
    is_introduced = span.start > before.start and page.forms[span.start - 1] in (":", ",")
    return Span(max(before.start, page.sentence(span.start - is_introduced).start), span.start)


def _tail(page: Page, span: Span, after: Span) -> Span:
    """The words of the sentence after the quotation, even if the sentence was cut after `?"`."""
    if after.start >= after.end or page.paragraph(span.end) != page.paragraph(span.end - 1):
        return Span(span.end, span.end)
    sentence, final = page.sentence(span.end), page.forms[span.end - 2][-1]
    end = min(after.end, sentence.end)
    runs_on = (sentence.start < span.end and final != ".") or final == "," or page.forms[span.end].islower()
    is_tag = end - span.end < 6 and page.forms[end - 1] == "." and (final != "." or page.tags[end - 2] == "VBD")
    return Span(span.end, end if runs_on or is_tag else span.end)


def _same_report(page: Page, last: Quote, report: Report | None) -> bool:
    return report is None or report.speaker == last.speaker


def _report_before(page: Page, before: Span, span: Span, has_spoken: bool) -> Report | None:
    """The speaker of the sentence before, or else, in the same paragraph, the person that is its subject."""
    end = page.sentence(span.start).start
    if end <= before.start:
        return None
    sentence = page.sentence(end - 1)
    near = Span(max(sentence.start, before.start, end - 2 * REACH), end)
    roots = [token for token in range(*near) if page.heads[token] < 0]
    if report := report_among(page, [*roots, *range(*near)], near):
        return report
    if not has_spoken and page.paragraph(end - 1) == page.paragraph(span.start) and (actor := _actor(page, near)) >= 0:
        return Report(actor, actor, -1)
    return None


def _actor_after(page: Page, span: Span, after: Span) -> int:
    if (
        after.start >= after.end
        or page.paragraph(span.end) != page.paragraph(span.start)
        or not is_utterance(page, span)
    ):
        return -1
    return _actor(page, Span(span.end, min(after.end, page.sentence(span.end).end, span.end + REACH)))


def _actor(page: Page, sentence: Span) -> int:
    """The sentence's subject if that is a person, else -1."""
    tokens = range(*sentence)
    actor = subject(page, next((token for token in tokens if page.heads[token] < 0), -1), tokens)
    if actor < 0:
        return -1
    word = page.forms[actor].lower()
    is_person = (
        word in ("he", "she", "i")
        or page.is_person(actor)
        or (page.tags[actor] == "NN" and noun_class(word) == "person")
    )
    return page.mention_head(actor) if is_person else -1


def _speaks_on(page: Page, last: Quote, speaker: int, gap: int) -> bool:
    """Whether the speaker is the last one again: the same token, or a pronoun with nobody else named in between."""
    if speaker == last.speaker:
        return True
    pronoun = page.forms[speaker].lower()
    if pronoun not in ("he", "she", "they") or last.speaker < 0 or not 0 <= gap <= 1:
        return False
    if page.tags[last.speaker] == "PRP" and page.forms[last.speaker].lower() != pronoun:
        return False
    if page.forms[last.end - 2] == "?" or (gap and page.tags[last.speaker] != "PRP"):
        return False
    between = range(max(last.end, last.speaker + 4), min(speaker, last.end + REACH))
    return not any(page.relations[token] == "nsubj" and page.tags[token] == "NNP" for token in between)


def _partner(page: Page, last: Quote | None, voice: int, verb: int, gap: int) -> int:
    """Whom a speaker addresses in a conversation."""
    if last is None or gap > 1:
        return -1
    if last.voice == voice:
        return last.hearer
    is_answer = page.forms[last.end - 2] == "?" or page.forms[verb].startswith(_ANSWERING) or last.hearer == voice
    return last.voice if is_answer else -1


def _reply(page: Page, span: Span, earlier: list[Quote], voices: Voices) -> Quote | None:
    """In a dialogue, a bare quotation that opens a paragraph belongs to the other party."""
    last = earlier[-1]
    other = next((quote for quote in reversed(earlier[-6:]) if quote.voice != last.voice), None)
    if other and page.paragraph(last.start) - page.paragraph(other.end - 1) > 1:
        other = None
    if page.paragraph_starts[page.paragraph(span.start)] != span.start:
        return None
    if last.hearer >= 0 and other and other.voice == last.hearer:
        return Quote(*span, "quotation", other.voice, last.voice, other.speaker, "alternation")
    if (
        page.forms[last.end - 2] == "?"
        or last.rule == "unattributed"
        or (other and "you" in page.pronouns(last.start, span.end))
    ):
        voice, speaker = (
            (other.voice, other.speaker) if other else (last.hearer if last.hearer >= 0 else voices.new(), -1)
        )
        return Quote(*span, "quotation", voice, last.voice, speaker, "alternation")
    return None
