"""Reader of chains as JSON Lines, an article a line: ours, and those of e2e-coref, fastcoref and Maverick."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby
from pathlib import PurePath
from typing import Any

from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..layers.marked import MarkedDocument, Mention, Word
from ..layers.text import ArticleText, Paragraph, Respelling, StatedSpeaker
from .characters import lines_of
from .plain import verbatim_article
from .token_columns import DocumentBuilder, filled, unescaped

_SHAPE = 'Each line must be like {"doc": "a", "text": "Ann hurt herself.", "clusters": [[[0, 3], [9, 16]]]}.'
_WHOLE_FILE = re.compile(r"\s*+(?:\[|\{[ \t]*+[\r\n])")
_NAMES = ("doc", "doc_key", "doc_id", "id")
_WORDS = ("sentences", "tokens", "text")
_ANSWERS = ("predicted_clusters", "clusters_token_offsets")
_SENTENCE_ENDS = (".", "?", "!", "/.", "/?")
_NO_PIECE = ("[CLS]", "[SEP]")


def read_cluster_lines(content: str, file: str) -> list[MarkedDocument]:
    """Offsets count each line's `text`; in a line with `sentences` or `tokens` they are first and last tokens."""
    documents = []
    for line, record in _objects(content, file):
        if not record.keys() & {"clusters", *_ANSWERS}:
            raise _broken(file, line, '"clusters" is missing.')
        if _gives_strings(record):
            raise _broken(file, line, "the mentions are words, not offsets. Ask fastcoref for as_strings=False.")
        if has_words(record) and not _counts_characters(record):
            documents.append(tokenized_document(record, file, line))
            continue
        if not isinstance(text := record.get("text"), str):
            raise _broken(file, line, '"text" is missing, or is not a string.')
        sides = [mentions_of(record | {"clusters": each}, text, 0, file, line) for each in _clusterings(record)]
        document = MarkedDocument(_name(record, file), text, sides[0], "jsonl", file, line)
        if isinstance(record.get("mucoref"), dict):
            document = _with_layout(document, record["mucoref"])
        documents.append(replace(document, predicted=sides[-1]) if sides[1:] else document)
    return documents


def key_record(doc: str, article: ArticleText, scheme: str) -> dict[str, Any]:
    """A key's line, less its `clusters`. With the layout, `train` reads the article as `run` did."""
    layout = {name: getattr(article, name) for name in ("paragraphs", "date", "speakers", "respellings")}
    return {"doc": doc, "text": article.text, "mucoref": layout | {"scheme": scheme}}


class _Layout(BaseModel, defer_build=True):
    paragraphs: tuple[Paragraph, ...]
    date: str = ""
    speakers: tuple[StatedSpeaker, ...] = ()
    respellings: tuple[Respelling, ...] = ()
    scheme: str = ""


def _with_layout(document: MarkedDocument, stated: dict[str, Any]) -> MarkedDocument:
    try:
        layout = _Layout.model_validate(stated)
    except ValidationError as error:
        raise _broken(document.file, document.line, '"mucoref" has the wrong shape.') from error
    for stretches in (layout.paragraphs, layout.speakers, layout.respellings):
        edges = [0, *(edge for each in stretches for edge in (each.start, each.end)), len(document.text)]
        if edges != sorted(edges):
            raise _broken(document.file, document.line, 'the spans in "mucoref" do not fit the text.')
    article = verbatim_article(document.text, layout.paragraphs, ())
    article = replace(article, date=layout.date, speakers=layout.speakers, respellings=layout.respellings)
    return replace(document, article=article, scheme=layout.scheme)


def has_words(record: Mapping[str, Any]) -> bool:
    return any(isinstance(record.get(field), list) for field in _WORDS)


def _name(record: dict[str, Any], file: str) -> str:
    return next((str(record[field]) for field in _NAMES if record.get(field) is not None), PurePath(file).stem)


def _clusterings(record: dict[str, Any]) -> list[Any]:
    """The key's first, and a system's last. A line may have either or both."""
    return [record[field] for field in ("clusters", *_ANSWERS) if field in record] or [[]]


def _gives_strings(record: dict[str, Any]) -> bool:
    match _clusterings(record)[-1]:
        case [[str(), *_], *_]:
            return True
    return False


def _counts_characters(record: dict[str, Any]) -> bool:
    """In a line with both text and tokens, offsets count characters if they all fit its words."""
    if not isinstance(text := record.get("text"), str) or "clusters_token_offsets" in record:
        return False
    try:
        spans = [span for clusters in _clusterings(record) for cluster in clusters for span in cluster]
        edges = (text[at - 1 : at + 1] for span in spans for at in span if 0 < at < len(text))
        return all(start < end for start, end in spans) and not any(map(str.isalpha, edges))
    except (TypeError, ValueError):
        return True


def records(content: str, file: str, text_field: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. `text_field` names the string, besides `doc`, that it must have."""
    return ((line, _checked(record, text_field, file, line)) for line, record in _objects(content, file))


def _objects(content: str, file: str) -> Iterator[tuple[int, dict[str, Any]]]:
    if _WHOLE_FILE.match(content):
        with suppress(ValueError, RecursionError):  # Then it is read by lines, and the broken one is named.
            whole = json.loads(content)
            yield from (
                (1, each if isinstance(each, dict) else {}) for each in (whole if isinstance(whole, list) else [whole])
            )
            return
    for line, row in enumerate(lines_of(content), 1):
        if row.strip():
            try:
                record = json.loads(row)
            except (ValueError, RecursionError) as error:
                raise _broken(file, line, f"this is not JSON ({getattr(error, 'msg', error)}).") from error
            yield line, record if isinstance(record, dict) else {}


def _checked(record: dict[str, Any], text_field: str, file: str, line: int) -> dict[str, Any]:
    for name, kind in (("doc", str), (text_field, str), ("clusters", list)):
        if not isinstance(record.get(name), kind):
            raise _broken(file, line, f'"{name}" is missing, or is not a {"string" if kind is str else "list"}.')
    return record


def tokenized_document(record: dict[str, Any], file: str, line: int) -> MarkedDocument:
    builder = DocumentBuilder(_name(record, file), file, line)
    try:
        word_of = _place_words(builder, record)
        # Given a list of words as its `text`, fastcoref counts the end of a span past its last word.
        past = isinstance(record.get("text"), list) and not record.keys() & {"sentences", "tokens"}
        sides = [_token_mentions(each, [builder.words[at] for at in word_of], past) for each in _clusterings(record)]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        advice = 'Give "sentences" as lists of words, and each mention as its first and last token, counted from 0.'
        raise builder.broken(line, '"sentences", "speakers" or "clusters" has the wrong shape.', advice) from error
    document = builder.finish("jsonl", sides[0])
    return replace(document, predicted=sides[-1]) if sides[1:] else document


def _place_words(builder: DocumentBuilder, record: dict[str, Any]) -> list[int]:
    """Gives each token's word. They differ where the tokens are BERT's pieces of words, which have a `subtoken_map`."""
    field = next((field for field in _WORDS if isinstance(record.get(field), list)), "sentences")
    sentences = record[field] if field == "sentences" else _sentences(record[field])
    if not all(isinstance(sentence, list) for sentence in sentences):
        raise TypeError
    tokens = list(chain.from_iterable(sentences))
    sentence_of = [number for number, sentence in enumerate(sentences) for _ in sentence]
    are_pieces = "subtoken_map" in record
    sentence_of = record.get("sentence_map", sentence_of) if are_pieces else sentence_of
    speakers, word_of, previous = _speakers(record, len(tokens)), [], None
    word_number = record["subtoken_map"] if are_pieces else range(len(tokens))
    for _, run in groupby(range(len(tokens)), word_number.__getitem__):
        places = list(run)
        own = [at for at in places if not (are_pieces and tokens[at] in _NO_PIECE)]
        form = "".join(tokens[at].removeprefix("##") if at > own[0] else tokens[at] for at in own)
        if previous != (previous := sentence_of[own[0]]):
            builder.end_sentence()
        word_of += [len(builder.words)] * len(places)
        builder.words.append(Word(*builder.place(unescaped(form)), builder.line, form, speaker=speakers[own[0]]))
    return word_of


def _sentences(tokens: Sequence[str]) -> list[list[str]]:
    sentences: list[list[str]] = [[]]
    for token in tokens:
        is_over = sentences[-1] and sentences[-1][-1] in _SENTENCE_ENDS and token not in _SENTENCE_ENDS
        if is_over and token in ("''", "”", "’", ")", "-RRB-"):
            sentences[-1].append(token)
            sentences.append([])
        elif is_over:
            sentences.append([token])
        else:
            sentences[-1].append(token)
    return sentences


def _speakers(record: dict[str, Any], tokens: int) -> list[str]:
    """From one for each token, in a flat list or by sentence, or from one for each sentence."""
    given = record.get("speakers") or [""] * tokens
    names = [name for each in given for name in (each if isinstance(each, list) else [each])]
    if len(names) != tokens:
        names = [name for name, sentence in zip(names, record["sentences"], strict=True) for _ in sentence]
    return ["" if name is None else filled(str(name)) for name in names]


def _token_mentions(clusters: Any, words: Sequence[Word], past: bool) -> list[Mention]:
    spans = [(first, last - past, number) for number, each in enumerate(clusters) for first, last in filter(None, each)]
    if not all(0 <= first <= last for first, last, _ in spans):
        raise ValueError
    return [Mention(words[first].start, words[last].end, number) for first, last, number in spans]


def mentions_of(record: dict[str, Any], text: str, offset: int, file: str, line: int) -> list[Mention]:
    """The mentions of a record, whose offsets put the start of `text` at `offset`."""
    try:
        mentions = [
            Mention(start - offset, end - offset, number)
            for number, cluster in enumerate(record["clusters"])
            for start, end in filter(None, cluster)  # fastcoref writes null for a mention that it cannot place
        ]
        if _describes_mentions(record):
            details = [detail for cluster in record["mentions"] for detail in cluster]
            mentions = [_described(mention, detail, offset) for mention, detail in zip(mentions, details, strict=True)]
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise _broken(file, line, '"clusters" or "mentions" has the wrong shape.') from error
    for mention in mentions:
        for start, end in (mention[:2], mention.head or mention[:2]):
            if not (0 <= start < end <= len(text) and type(start + end) is int):
                raise _broken(file, line, f"{[start + offset, end + offset]} is not a span of the article's text.")
    return mentions


def _describes_mentions(record: dict[str, Any]) -> bool:
    """Whether `mentions` is ours: other systems use the name for texts or spans."""
    details = record.get("mentions")
    return bool(details) and all(
        isinstance(each, list) and each and isinstance(each[0], dict) for each in details or ()
    )


def _described(mention: Mention, detail: dict[str, Any], offset: int) -> Mention:
    head_start, head_end = detail.get("head") or (offset, offset)
    head = (head_start - offset, head_end - offset) if head_start < head_end else None
    kind, layer, rule = (str(detail.get(name) or "") for name in ("kind", "layer", "rule"))
    return Mention(*mention[:3], head=head, kind=kind, layer=layer, rule=rule)


def _broken(file: str, line: int, problem: str) -> InputError:
    return InputError("broken-clusters", f"{file}, line {line}: {problem}", _SHAPE)
