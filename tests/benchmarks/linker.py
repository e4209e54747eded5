"""Every pipeline's accuracy: on news, GUM, the labels' development split, GAP and WinoBias, and its calibration."""

import argparse
from collections import Counter
from dataclasses import replace
from typing import get_args

import numpy as np
from printing import percent, print_header, print_row

import mucoref
from mucoref.annotators.common.schemas.linker import LINKER, NEURAL_LINKER, ExtraKind
from mucoref.annotators.common.schemas.mentions import MENTIONS
from mucoref.annotators.linking.common.candidates import with_extra_mentions
from mucoref.annotators.linking.common.keys import ONTONOTES, key_of
from mucoref.annotators.linking.common.truth import align_key
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.layers import CHAINS, Shard
from mucoref.pipeline.layers.marked import MarkedDocument, Mention, from_clusters
from mucoref.pipeline.results import ArticleResult
from mucoref.pipeline.scoring.api import read_key
from mucoref.resources.recipes.corpora import coreference
from mucoref.resources.recipes.corpora.files import data_path
from mucoref.resources.recipes.labels.store import labelled_keys

PIPELINES = ("penn", "default", "neural", "large")
BANDS = np.array([0.5, 0.7, 0.9, 0.97])
LONG = 2000
PRONOUNS = {**dict.fromkeys(("he", "him", "his"), "masculine"), **dict.fromkeys(("she", "her", "hers"), "feminine")}


def news_keys():
    return [key_of(each, "news", ONTONOTES) for each in read_key(data_path("eval/news/ontonotes-key.jsonl"))]


def resolved(keys, pipeline, scheme, *settings):
    return annotate(Shard([key.text for key in keys]), pipeline=pipeline, scheme=scheme, settings=settings)


def gum_score(keys, shard):
    """As `mucoref score` gives it, with the date field left out."""
    truths, responses = [], []
    for index, key in enumerate(keys):
        dates = [range(*each[:2]) for each in key.text.paragraphs if each.zone == "date"]
        found = [each for each in ArticleResult("", shard, index).mentions if not any(each.start in d for d in dates)]
        truths.append(MarkedDocument(key.name, key.text.text, [Mention(*each) for each in key.mentions], "jsonl"))
        responses.append(replace(truths[-1], mentions=[Mention(each.start, each.end, each.chain) for each in found]))
    return mucoref.score(truths, responses, match="min" if keys[0].coverage.scheme == "muc" else "exact")


def conll(keys, pipeline, *settings):
    return gum_score(keys, resolved(keys, pipeline, "ontonotes", *settings))["conll"].f1


def gum_figures(split, unseen, pipeline, *settings):
    muc, ontonotes = (coreference.gum_keys(split, scheme, unseen) for scheme in ("muc", "ontonotes"))
    links = gum_score(muc, resolved(muc, pipeline, "muc7", *settings))["muc"]
    return links.recall, links.precision, links.f1, conll(ontonotes, pipeline, *settings)


def annotated_links(keys, pipeline):
    """Link scores over the phrases that the corpus marks: the response's other mentions are left out."""
    truths, responses = [], []
    for key, article in zip(keys, resolved(keys, pipeline, "muc7"), strict=True):
        printed = {row[2:4]: row.chain for row in article.rows(CHAINS)}
        mentions, chains = article.rows(MENTIONS), {}
        for row, (marked, *_) in align_key(article, key).items():
            if mentions[row][2:4] in printed:
                chains.setdefault(printed[mentions[row][2:4]], []).append(marked[:2])
        truths.append(MarkedDocument(key.name, key.text.text, [Mention(*each[:3]) for each in key.mentions], "jsonl"))
        responses.append(from_clusters(key.name, key.text.text, chains.values()))
    links = mucoref.score(truths, responses)["muc"]
    return links.recall, links.precision, links.f1


def chains_at(mentions, span):
    """The chains of the mentions that the span heads."""
    heading = (each for each in mentions if each.min_start < span.end and span.start < each.min_end)
    return {each.chain for each in heading if each.kind != "coordination"}


def pronoun_verdicts(keys, pipeline):
    """For each pronoun and marked noun phrase: its gender, whether they corefer, whether they are linked."""
    shard = resolved(keys, pipeline, "ontonotes")
    for index, key in enumerate(keys):
        mentions = ArticleResult("", shard, index).mentions
        genders = {each: PRONOUNS.get(key.text.text[each.start : each.end].lower()) for each in key.mentions}
        pronoun = next((each for each in key.mentions if genders[each]), None)
        for noun in (each for each in key.mentions if pronoun and not genders[each]):
            yield genders[pronoun], noun.chain == 0, bool(chains_at(mentions, noun) & chains_at(mentions, pronoun))


def f_measure(verdicts):
    counts = Counter((is_true, is_linked) for _, is_true, is_linked in verdicts)
    return 2 * counts[True, True] / (2 * counts[True, True] + counts[True, False] + counts[False, True])


def pronoun_figures(pipeline):
    gap = list(pronoun_verdicts(coreference.gap_keys("dev"), pipeline))
    by_gender = [f_measure(each for each in gap if each[0] == gender) for gender in ("masculine", "feminine")]
    bias = (pronoun_verdicts(coreference.winobias_keys(kind), pipeline) for kind in ("pro", "anti"))
    return f_measure(gap), *by_gender, *(np.mean([is_linked for *_, is_linked in each]) for each in bias)


def calibration(keys, shard):
    """For each band of probability: the links' mean probability, and the share that the keys agree with."""
    links, layer = [], NEURAL_LINKER if NEURAL_LINKER in shard else LINKER
    for key, article in zip(keys, with_extra_mentions(shard, get_args(ExtraKind)), strict=True):
        mentions = article.rows(MENTIONS)
        chain_of = {mentions[row][:2]: marked.chain for row, (marked, *_) in align_key(article, key).items()}
        for link in (each for each in article.rows(layer) if each.verdict == "link"):
            own, other = (
                chain_of.get((link.start, link.end)),
                chain_of.get((link.antecedent_start, link.antecedent_end)),
            )
            links.append((link.probability, own is not None and own == other))
    probabilities, is_right = np.array(links).T
    bands = np.digitize(probabilities, BANDS)
    return [(probabilities[bands == band].mean(), is_right[bands == band].mean()) for band in range(len(BANDS) + 1)]


def figures(pipeline):
    """A name and a figure for each row of the table."""
    yield "News CoNLL", percent(conll(news_keys(), pipeline))
    for title, split in (("GUM dev", "dev"), ("Unseen genres", "train")):
        *_, links, mean = gum_figures(split, split == "train", pipeline)
        yield from ((f"{title} CoNLL", percent(mean)), (f"{title} MUC F", percent(links)))
    yield "TNE dev link F", percent(annotated_links(coreference.tne_keys("dev")[::2], pipeline)[2])
    names = ("GAP F", "GAP masculine", "GAP feminine", "WinoBias pro-stereotype", "WinoBias anti-stereotype")
    yield from zip(names, map(percent, pronoun_figures(pipeline)), strict=True)
    keys = labelled_keys("dev", "ontonotes")
    shard = resolved(keys, pipeline, "ontonotes")
    groups = {genre: [n for n, key in enumerate(keys) if key.corpus == genre] for genre in {key.corpus for key in keys}}
    groups["all"] = range(len(keys))
    groups["long texts"] = [n for n, key in enumerate(keys) if len(key.text.text.split()) > LONG]
    for name, rows in sorted(groups.items()):
        score = gum_score([keys[row] for row in rows], shard.select(rows))["conll"].f1
        yield f"Labels, {name} ({len(rows)})", percent(score)
    for band, (given, right) in enumerate(calibration(keys, shard) if pipeline != "penn" else ()):
        yield f"Band {band}: given, right", f"{percent(given, 0)}, {percent(right, 0)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipelines", nargs="*", default=PIPELINES)
    pipelines = parser.parse_args().pipelines
    columns = [dict(figures(pipeline)) for pipeline in pipelines]
    print_header("Figure", *(f"`{each}`" for each in pipelines))
    for name in columns[-1]:
        print_row(name, *(column.get(name, "") for column in columns))


if __name__ == "__main__":
    main()
