"""The figures of docs/answers.md: `python tests/benchmarks/answers.py [replacements|plurals|speed] [PIPELINE...]`.

`read_replacements`, `read_merges` and `read_quotations` print samples to be read.
"""

import json
import random
import re
import sys
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

from inputs import articles as articles_in
from inputs import stories, write_files
from measuring import MUCOREF, cost_of
from printing import percent, print_header, print_row

import mucoref
from mucoref.annotators.common.vocabulary.gazetteers import designators, title
from mucoref.annotators.common.vocabulary.word_lists import lookup_form
from mucoref.resources.recipes.corpora.files import data_path
from mucoref.resources.recipes.labels.texts import texts_of
from mucoref.resources.recipes.plurals import chains_of, labelled, parties_of

THIRD_PERSON = frozenset(["he", "him", "his", "she", "her", "hers", "it", "its", "they", "them", "their", "theirs"])
CUTS = (0, 0.5, 0.6, None, 0.8, 0.9)


def content_words(text):
    words = (lookup_form(word) for word in re.findall(r"\w+(?:\.\w+)*", re.sub(r"['’]s\b", "", text, flags=re.I)))
    return {
        word
        for word in words
        if word not in ("the", "a", "an", "and") and word not in designators() and not title(word)
    }


def judged(record, article, cut=None):
    """Each replaced pronoun with its verdict, by the measure of the news key, and the number of pronouns to reach."""
    text = article.text
    chains = chains_of(record)
    for span, parties in parties_of({"plurals": [], **record}).items():
        chains[span] = [*chains.get(span, ()), *(each for party in parties for each in party)]
    words = {span: [text[start:end] for start, end in chain] for span, chain in chains.items()}
    wanted = [
        (start, end)
        for (start, end), own in words.items()
        if text[start:end].lower() in THIRD_PERSON
        and any(not re.fullmatch(r"\w+sel(f|ves)", each) and each.lower() not in THIRD_PERSON for each in own)
    ]
    verdicts = [
        (each, each[:2] in words and content_words(each.text) <= content_words(" ".join(words[each[:2]])))
        for each in article.resolution(min_probability=cut).replacements
        if text[each.start : each.end].lower() in THIRD_PERSON
    ]
    return verdicts, len(wanted)


def news(pipeline):
    records = [json.loads(line) for line in data_path("eval/news/ontonotes-key.jsonl").read_bytes().splitlines()]
    return list(zip(records, mucoref.resolve_all([each["text"] for each in records], pipeline=pipeline), strict=True))


def right_and_reached(articles, cut):
    results = [judged(record, article, cut) for record, article in articles]
    verdicts = [is_right for own, _ in results for _, is_right in own]
    return f"{percent(sum(verdicts) / len(verdicts))} / {percent(sum(verdicts) / sum(each for _, each in results))}"


def replacements(pipelines):
    print_header("Right / reached, at the cut", *("default" if cut is None else str(cut) for cut in CUTS))
    for pipeline in pipelines:
        for name, articles in (("news", news(pipeline)), ("labels, dev", labelled("dev", pipeline))):
            print_row(f"`{pipeline}`, {name}", *(right_and_reached(articles, cut) for cut in CUTS))


def plural_counts(articles):
    counts = Counter()
    for record, article in articles:
        truth = parties_of(record)
        counts["wanted"] += sum(
            article.text[slice(*each[0])].lower() not in ("we", "us", "our", "you") for each in record["plurals"]
        )
        for plural in article.plurals:
            parties = truth.get(plural[1:3], [])
            found = [
                [any(start < each.end and each.start < end for start, end in party) for party in parties]
                for each in plural.antecedents
            ]
            lists = [article.text[slice(*each)] for each in chains_of(record).get(plural[1:3], ())]
            if any(
                " and " in each and all(content_words(name) & content_words(each) for name in plural.names)
                for each in lists
            ):
                continue  # the key has these parties as one list
            counts["found"] += 1
            counts["right"] += (
                len(parties) == len(found) and all(map(any, found)) and all(map(any, zip(*found, strict=True)))
            )
    return counts


def plurals(pipelines):
    print_header("Pipeline", "In the key", "Found", "Right")
    for pipeline in pipelines:
        counts = plural_counts(labelled("dev", pipeline))
        print_row(f"`{pipeline}`", counts["wanted"], counts["found"], counts["right"])


def speed(pipelines):
    texts = [re.sub("[<&]", " ", each.text) for each in stories(3000)]
    commands = (["entities", "--json"], ["find", "Japan"], ["quotes", "--json"])
    print_header("Articles", "`run`", *(f"`{each[0]}`" for each in commands), "`export` resolved", "chunks")
    for count in (100, 1000, 3000):
        documents = [
            f"<DOC><DOCNO>{n}</DOCNO><TEXT>{text}</TEXT></DOC>\n" for n, text in zip(range(count), cycle(texts))
        ]
        with tempfile.TemporaryDirectory() as scratch:
            files = ("".join(documents[start : start + 1000]) for start in range(0, len(documents), 1000))
            folder, run = write_files(Path(scratch, "in"), files, ".sgm"), Path(scratch, "run")
            costs = [cost_of(MUCOREF, "run", folder, "--out", run, "--jobs", 1, "--pipeline", pipelines[0])]
            costs += [cost_of(MUCOREF, name, run, *rest) for name, *rest in commands]
            costs += [
                cost_of(MUCOREF, "export", run, "--format", each, "--out", Path(scratch, each))
                for each in ("resolved", "chunks")
            ]
            print_row(f"{len(documents):,}", *(f"{each.cpu:.1f} s" for each in costs))


def show(title, lines, size):
    print(f"\n## {title}: {size} of {len(lines)}", *random.Random(0).sample(lines, size), sep="\n")


def in_context(text, start, end, answer):
    return " ".join(f"{text[max(start - 200, 0) : start]}[{text[start:end]} -> {answer}]{text[end : end + 60]}".split())


def read_replacements(pipelines):
    for corpus in ("onestop-news", "gutenberg-fiction"):
        texts = random.Random(0).sample(list(texts_of(f"raw/{corpus}.jsonl.xz").values()), 30)
        articles = mucoref.resolve_all([text[:6000] for text in texts], pipeline=pipelines[0])
        show(corpus, [in_context(each.text, *row[:3]) for each in articles for row in each.replacements], 150)


def read_merges(pipelines):
    """Only merges of two different names: those of equal names are nearly all right."""
    with tempfile.TemporaryDirectory() as scratch:
        run = mucoref.run(data_path("sgml/reuters21578/reut2-014.sgm"), scratch, pipeline=pipelines[0])
        print("## The commonest", *(entity[:4] for entity in run.entities[:50]), sep="\n")
        names = {
            (doc, span): each.name
            for one in run
            for each in one.entities
            for doc, own in each.spans.items()
            for span in own
        }
        merges = {
            f"{entity.name} <- {name}"
            for entity in run.entities
            for doc, spans in entity.spans.items()
            if (name := names[doc, spans[0]]) != entity.name
        }
        show("Merges", sorted(merges), 100)


def read_quotations(pipelines):
    articles = mucoref.resolve_all(
        [each.text for each in articles_in("reuters21578/reut2-017.sgm")], pipeline=pipelines[0]
    )
    show(
        "Quotations",
        [in_context(each.text, row.start, row.end, row.speaker) for each in articles for row in each.quotes],
        200,
    )


if __name__ == "__main__":
    chosen = {
        each.__name__: each for each in (replacements, plurals, speed, read_replacements, read_merges, read_quotations)
    }
    for measure in [chosen[sys.argv[1]]] if sys.argv[1:] else (replacements, plurals, speed):
        measure(sys.argv[2:] or ["default"])
