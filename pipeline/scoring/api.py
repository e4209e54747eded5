"""Score a response against a key: from files, folders and runs, or from documents in memory."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..errors import InputError, UsageError
from ..formats.settings import ReaderSettings
from ..layers.marked import MarkedDocument, Mention, from_clusters
from ..run_folder import read_trained_on
from ..trained_on import text_digest
from .alignment import Choices, align
from .loading import Side, load, run_around
from .matching import MATCHERS, Matching
from .metrics import count
from .pairing import pair_documents
from .results import ArticleScore, Score
from .transfer import transfer
from .zones import has_zone, outside_zones

__all__ = ["MarkedDocument", "Mention", "Score", "from_clusters", "read_key", "score"]

_MOST_WARNINGS = 3


def score(
    key: Side,
    response: Side,
    *,
    match: Matching | None = None,
    singletons: bool = False,
    require_optional: bool = False,
    ignore_zones: Iterable[str] = (),
    encoding: str | None = None,
) -> Score:
    """Scores a response against a key by every metric, as `mucoref score` does.

    Args:
        key: The true chains: a file, a folder, a run, or documents from `read_key` or `from_clusters`.
        response: The chains to score, in any of the same forms.
        match: `min`, `exact`, `partial` or `head`. The default is `min` for keys in MUC markup, and else `exact`.
        singletons: Keep the entities that have one mention.
        require_optional: Count the key's optional mentions even where the response lacks them.
        ignore_zones: Elements, such as `DD`, whose marks are left out on both sides.
        encoding: The encoding of the files. By default it is detected.

    Returns:
        A `Score`.
    """
    keys, responses = load([key, response], encoding)
    responses.documents[:] = map(_as_response, responses.documents)
    if not keys.documents:
        raise keys.failures[0] if keys.failures else UsageError("empty-key", "The key is empty.", "Give it an article.")
    if any(document.format == "csv" for document in keys.documents):
        raise UsageError("table-as-key", "A CSV holds no text, so it cannot be the key.", "Export as brat or conllu.")
    zones = (ignore_zones,) if isinstance(ignore_zones, str) else tuple(ignore_zones)
    choices = Choices(match or _usual_matching(keys.documents), singletons, require_optional, zones)
    _check_matching(choices.match, keys.documents, responses.documents)
    result = _score_articles(keys.documents, responses.documents, choices)
    warnings = _warnings(keys.documents, responses.documents, zones) + _training_warnings(keys.documents, response)
    return replace(
        result,
        failures=[*map(str, keys.failures + responses.failures), *result.failures],
        warnings=list(dict.fromkeys([*warnings, *result.warnings])),
        run=run_around(response) if any(each.format == "run" for each in responses.documents) else None,
    )


def read_key(key: Side, *, encoding: str | None = None, reader: ReaderSettings | None = None) -> list[MarkedDocument]:
    """Reads the articles and chains of a key, a response or a run. A file that cannot be read raises an error.

    Args:
        key, encoding: As for `score`.
        reader: A pipeline's `reader` settings, for markup of your own.

    Returns:
        A document for each article, with `doc`, `text` and `mentions`. A mention has `start`, `end`, `chain`,
        `minimal`, `head` and `optional`.
    """
    [(documents, failures)] = load([key], encoding, reader)
    if failures:
        raise failures[0]
    return documents


def _as_response(document: MarkedDocument) -> MarkedDocument:
    return document if document.predicted is None else replace(document, mentions=document.predicted)


def _training_warnings(keys: Sequence[MarkedDocument], response: Side) -> list[str]:
    run = run_around(response)
    learned = read_trained_on(run) if run else {}
    digests = [text_digest(key) for key in keys] if learned else []
    return [
        f"In {run}, the model of '{layer}' was trained on {seen:,} of these {len(keys):,} keys, so the score is higher "
        "than it would be on new text."
        for layer, texts in learned.items()
        if (seen := sum(map(set(texts).__contains__, digests)))
    ]


def _score_articles(keys: Sequence[MarkedDocument], responses: Sequence[MarkedDocument], choices: Choices) -> Score:
    partners = pair_documents(keys, responses)
    articles, failures, warnings = [], [], []
    for k, key in enumerate(keys):
        answer: Sequence[Mention] = ()
        failure = ""
        if k in partners:
            response = responses[partners[k]]
            try:
                answer, warning = transfer(key, _without_zones(response, choices), choices.ignore_zones)
                warnings += [warning] if warning else []
            except InputError as error:
                failures.append(failure := str(error))
        alignment = align(_without_zones(key, choices), outside_zones(key.text, answer, choices.ignore_zones), choices)
        articles.append(ArticleScore(key.doc, count(alignment.overlaps()), alignment, partners.get(k), failure))
    if len(warnings) > _MOST_WARNINGS:
        warnings[_MOST_WARNINGS:] = [f"Likewise in {len(warnings) - _MOST_WARNINGS} more articles."]
    answered = set(partners.values())
    without_response = [key.doc for k, key in enumerate(keys) if k not in partners]
    without_key = [response.doc for r, response in enumerate(responses) if r not in answered]
    return Score(choices, articles, without_response, without_key, failures, warnings)


def _without_zones(document: MarkedDocument, choices: Choices) -> MarkedDocument:
    if not choices.ignore_zones:
        return document
    return replace(document, mentions=outside_zones(document.text, document.mentions, choices.ignore_zones))


def _usual_matching(keys: Sequence[MarkedDocument]) -> Matching:
    return "min" if any(key.format == "muc" for key in keys) else "exact"


def _check_matching(match: str, keys: Sequence[MarkedDocument], responses: Sequence[MarkedDocument]) -> None:
    if match not in MATCHERS:
        raise UsageError("unknown-matching", f'There is no matching "{match}".', f"Use one of {', '.join(MATCHERS)}.")
    if match in ("partial", "head") and _lacks_heads([key for key in keys if key.format != "muc"]):
        raise UsageError("no-heads", f"The key has no heads, which {match} matching needs.", "Use --match exact.")
    if match == "head" and _lacks_heads(responses):
        raise UsageError("no-heads", "The response has no heads, which head matching needs.", "Use --match partial.")


def _lacks_heads(documents: Sequence[MarkedDocument]) -> bool:
    mentions = [mention for document in documents for mention in document.mentions]
    return bool(mentions) and not any(mention.head or mention.minimal for mention in mentions)


def _warnings(keys: Sequence[MarkedDocument], responses: Sequence[MarkedDocument], zones: Sequence[str]) -> list[str]:
    both = [*keys, *responses]
    warnings = [warning for document in both for warning in document.warnings]
    warnings += [
        f"No article has a <{zone}> element to leave out."
        for zone in zones
        if not any(has_zone(document.text, zone) for document in both)
    ]
    if not any(key.mentions for key in keys):
        warnings.append("The key marks no mentions. The key comes first, then the response.")
    elif not any(response.mentions for response in responses):
        warnings.append("The response marks no mentions. Give a run, or files with chains.")
    elif keys[0].format == "run" and any(mention.minimal for each in responses for mention in each.mentions):
        warnings.append("The key is a run, and the response has MIN, as keys do. The key comes first.")
    return warnings
