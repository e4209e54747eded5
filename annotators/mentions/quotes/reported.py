"""The `reported_speech` annotator: `She said that prices would rise`, and `Prices would rise, she said`."""

from collections.abc import Container, Iterator

from ....pipeline.layers import Article, ArticleAnnotator
from ...common.schemas.discourse import QUOTES, REPORTED_SPEECH, Reported
from ...common.schemas.entities import ENTITIES
from ...common.schemas.parse import SUBJECTS
from ...common.schemas.tags import FINITE_TAGS
from ...common.views.syntax import SYNTAX
from .page import Page, Span
from .reporting import Report, report_among

_STATING = frozenset(
    [
        "said",
        "says",
        "say",
        "saying",
        "told",
        "tells",
        "telling",
        "added",
        "adds",
        "adding",
        "announced",
        "announces",
        "noted",
        "notes",
        "noting",
        "stated",
        "states",
        "argued",
        "argues",
        "claimed",
        "claims",
        "warned",
        "warns",
        "warning",
        "explained",
        "explains",
        "insisted",
        "insists",
        "admitted",
        "admits",
        "acknowledged",
        "acknowledges",
        "confirmed",
        "confirms",
        "declared",
        "declares",
        "reported",
        "reports",
        "wrote",
        "writes",
        "stressed",
        "stresses",
        "predicted",
        "predicts",
        "complained",
        "complains",
        "asserted",
        "asserts",
        "conceded",
        "concedes",
        "replied",
        "testified",
        "reiterated",
        "cautioned",
        "contended",
        "contends",
        "alleged",
        "alleges",
        "recalled",
        "recalls",
        "remarked",
        "commented",
        "according",
    ]
)
_UNSAID = frozenset({"not", "n't", "never", "if", "whether", "unless"})
_SHORTEST = 3
_OPENERS = (["DT"], ["PRP"], ["PRP$"], ["NNP"], ["EX"])


class ReportedSpeech(ArticleAnnotator):
    writes = REPORTED_SPEECH
    reads = (*SYNTAX, QUOTES)
    may_read = (ENTITIES,)

    def annotate_article(self, article: Article) -> Iterator[Reported]:
        page, end = Page(article), 0
        quoted = {token for each in article.rows(QUOTES) if each.kind == "quotation" for token in range(*each[:2])}
        for verb, word in enumerate(page.lower):
            if word in _STATING and verb >= end and verb not in quoted and _is_asserted(page, verb):
                sentence = page.sentence(verb)
                if report := report_among(page, [verb], sentence):
                    span = _content(page, report, Span(max(sentence.start, end), sentence.end))
                    span = _trimmed(page, _before_contrast(page, span, quoted) if span.start > verb else span)
                    own = [token for token in range(*span) if token not in quoted and page.forms[token].isalnum()]
                    if own and span.end - span.start >= _SHORTEST and not span.start <= report.speaker < span.end:
                        end = span.end
                        yield Reported(*span, report.speaker)


def _is_asserted(page: Page, verb: int) -> bool:
    """Not `would not say`, `is said to`, or `they told him to say`."""
    return page.tags[verb] != "VB" and not any(
        page.lower[each] in _UNSAID or page.relations[each] == "aux:pass" or page.tags[each] == "MD"
        for each in page.children[verb]
        if verb - 4 < each < verb
    )


def _content(page: Page, report: Report, sentence: Span) -> Span:
    verb = report.verb
    opening = min(verb, page.start(report.speaker))
    if page.lower[verb] == "according":
        if verb == sentence.start:
            return Span(page.end(report.speaker), sentence.end)
        return Span(sentence.start, verb)
    clause = next((each for each in page.children[verb] if each > verb and page.relations[each] == "ccomp"), -1)
    is_tag = opening > sentence.start and page.forms[opening - 1] == ","
    if clause >= 0 and report.speaker < verb:
        return Span(page.start(clause), _end_of_clause(page, verb, clause, sentence))
    if is_tag and not FINITE_TAGS.isdisjoint(page.tags[sentence.start : opening]):
        return Span(sentence.start, opening)
    # The parser often takes the clause's subject for an object, so fall back on the order of the words.
    is_said = (
        page.lower[verb] in ("said", "says") and report.speaker < verb and page.forms[verb + 1 : verb + 2] != [","]
    )
    has_clause = not FINITE_TAGS.isdisjoint(page.tags[verb + 1 : sentence.end])
    return Span(_after_setting(page, verb, sentence), sentence.end) if is_said and has_clause else Span(verb, verb)


def _after_setting(page: Page, verb: int, sentence: Span) -> int:
    """Where the words begin in `said in a letter to the board that ...`."""
    for token in range(verb + 1, sentence.end) if page.tags[verb + 1] == "IN" else ():
        if page.lower[token] == "that" and page.tags[token + 1 : token + 2] not in (["NN"], ["JJ"]):
            return token + 1
        if page.tags[token] in FINITE_TAGS:
            break
    return verb + 1


def _end_of_clause(page: Page, verb: int, clause: int, sentence: Span) -> int:
    """The sentence's end, unless another verb of speech or a clause beside this one takes over."""
    for token in range(page.end(clause), sentence.end):
        if page.lower[token] in _STATING and page.tags[token][0] == "V":
            return max(page.start(token), page.end(clause))
    return sentence.end if page.heads[verb] < 0 else max(page.end(verb), page.end(clause))


def _before_contrast(page: Page, span: Span, quoted: Container[int]) -> Span:
    """In `she said it would pay, but analysts doubt it`, the clause with a new subject may be the writer's."""
    for token in range(span.start + 1, span.end - 1):
        if page.lower[token - 1 : token + 1] == [",", "but"] and token not in quoted:
            subject = page.child(page.heads[token], SUBJECTS) if page.heads[token] > token else -1
            if subject > token and page.tags[subject].startswith("NN") and page.lower[token + 1] != "that":
                return Span(span.start, token)
    return span


def _is_conjunction(page: Page, token: int) -> bool:
    """After a noun, the tagger often takes `that` for a relative pronoun."""
    return page.lower[token] == "that" and (page.tags[token] == "IN" or page.tags[token + 1 : token + 2] in _OPENERS)


def _trimmed(page: Page, span: Span) -> Span:
    start, end = span
    while start < end and (page.forms[start] in (",", ":", "-", "--") or _is_conjunction(page, start)):
        start += 1
    while start < end and page.lower[end - 1] in (",", ".", ";", ":", "-", "--", "and", "but"):
        end -= 1
    return Span(start, end)
