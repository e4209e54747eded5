"""Name links against the keys, typed names against marked corpora, and the cost of both layers on Reuters."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator

from inputs import articles
from layer_costs import cost_table
from printing import percent, print_header, print_row, recall_precision_f

from mucoref.annotators.common.schemas.entities import ENTITIES, NAMES
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import CHAINS, TOKENS, Article, Link, Shard
from mucoref.pipeline.layers.marked import MarkedDocument, Mention, from_clusters
from mucoref.pipeline.scoring.api import read_key, score
from mucoref.resources.recipes.corpora.files import data_path
from mucoref.resources.recipes.corpora.named_entities import NamedText, masc_names, uner_names

IEER_NAME = re.compile(r'<b_enamex type="(\w+)"[^>]*>(.*?)<e_enamex>', re.DOTALL)
IEER_TYPES = {"PERSON": "person", "LOCATION": "place", "ORGANIZATION": "corporation"}


def source_spans(article: Article, spans) -> list[tuple[int, int]]:
    starts, ends = article.column(TOKENS, "start"), article.column(TOKENS, "end")
    text = article.shard.texts[article.index]
    return [text.source_span(starts[start], ends[end - 1]) for start, end in spans]


def key_chain(key: MarkedDocument, start: int, end: int) -> int | None:
    """The chain of the smallest key mention that holds the span and whose MIN it touches."""

    def fits(mention: Mention) -> bool:
        cores = mention.minimal or [mention[:2]]
        holds = mention.start <= start and end <= mention.end + 1  # a final full stop may lie outside
        return holds and any(first < end and start < last for first, last in cores)

    best = min(filter(fits, key.mentions), key=lambda mention: mention.end - mention.start, default=None)
    return best.chain if best else None


def judged_rows(keys: list[MarkedDocument], shard: Shard) -> Iterator[tuple[Article, Link, bool]]:
    """Each link and veto, and whether the key agrees. The keys leave the header's date unmarked."""
    for key, article in zip(keys, shard, strict=True):
        header = re.search(r"<DD>.*?</DD>", key.text, re.DOTALL)
        for row in article.rows(NAMES):
            spans = source_spans(article, [row[:2], row[2:4]])
            if row.verdict in ("link", "veto") and not (
                header and any(header.start() < at < header.end() for at, _ in spans)
            ):
                one, other = (key_chain(key, *span) for span in spans)
                yield article, row, (one is not None and one == other) == (row.verdict == "link")


def link_table(keys: list[MarkedDocument], shard: Shard) -> None:
    made, right = Counter(), Counter()
    for _, row, is_right in judged_rows(keys, shard):
        kind = "**all vetoes**" if row.verdict == "veto" else "**all links**"
        groups = [row.rule, kind] + ["**links between names**"] * (row.verdict == "link" and row.rule != "same-date")
        made.update(groups)
        right.update(groups * is_right)
    print_header("Rule", "Rows", "Precision")
    for rule, count in made.most_common():
        print_row(rule, count, percent(right[rule] / count))


def muc_table(keys: list[MarkedDocument], shard: Shard) -> None:
    shard = annotate(shard, "chains", settings=["chains.links=[names]"])
    responses = []
    for key, article in zip(keys, shard, strict=True):
        rows, clusters = article.rows(CHAINS), {}
        for row, span in zip(rows, source_spans(article, [row[:2] for row in rows]), strict=True):
            clusters.setdefault(row.chain, []).append(span)
        responses.append(from_clusters(key.doc, key.text, clusters.values()))
    muc = score(keys, responses, ignore_zones=["DD"])["muc"]
    print_header("MUC, names alone", "Recall", "Precision", "F")
    print_row(f"{len(keys)} articles", *map(percent, muc))


def marked_corpora() -> Iterator[tuple[str, list, list]]:
    def plain(name: str, documents: list[NamedText]) -> tuple[str, list, list]:
        return name, [plain_article(each.text) for each in documents], [each.names for each in documents]

    yield plain("UNER PUD", uner_names("uner-pud/en_pud-ud-test"))
    yield plain("UNER EWT dev", uner_names("uner-ewt/en_ewt-ud-dev"))
    yield plain("MASC, held-out tenth", masc_names("dev"))
    texts = articles("ieer/*_1998*")
    names = [[(*name.span(2), IEER_TYPES[name[1]]) for name in IEER_NAME.finditer(text.source)] for text in texts]
    yield "IE-ER", texts, names


def typed_names(article: Article) -> set[tuple[int, int, str]]:
    names = [name for name in article.rows(ENTITIES) if name.type != "other"]
    spans = source_spans(article, [name[:2] for name in names])
    return {(*span, name.type) for span, name in zip(spans, names, strict=True)}


def entity_table() -> None:
    print_header("People, places and organizations: exact span and type", "Recall", "Precision", "F")
    for corpus, texts, gold in marked_corpora():
        found = list(map(typed_names, annotate(Shard(texts), "entities")))
        right = sum(len(mine & set(theirs)) for mine, theirs in zip(found, gold, strict=True))
        marked, made = sum(map(len, gold)), sum(map(len, found))
        print_row(corpus, *recall_precision_f(right, marked, made))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--set", action="append", default=[], help="a setting, such as names.cautious=false")
    options = parser.parse_args()
    keys = read_key(data_path(f"eval/{options.split}/keys"))
    shard = annotate(Shard([key.article for key in keys]), "dates", "names", settings=options.set)
    link_table(keys, shard)
    muc_table(keys, shard)
    entity_table()
    cost_table("entities", "names")
