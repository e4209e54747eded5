"""The learned linker against the rules: on GUM, on news, on GAP and WinoBias, and its calibration, which it draws."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

import mucoref
from mucoref.annotators.common.schemas.linker import LINKER
from mucoref.annotators.common.schemas.mentions import MENTIONS
from mucoref.annotators.linking.common.truth import align_key
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.layers import CHAINS, Shard
from mucoref.pipeline.layers.marked import MarkedDocument, Mention, from_clusters
from mucoref.pipeline.results import ArticleResult
from mucoref.resources.recipes.corpora import coreference

PLOT = Path(__file__).parents[2] / "docs/images/calibration.png"
PIPELINES = ("penn", "default", "neural")
BANDS = np.array([0.1, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1.001])
PRONOUNS = {**dict.fromkeys(("he", "him", "his"), "masculine"), **dict.fromkeys(("she", "her", "hers"), "feminine")}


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


def gum_figures(split, unseen, pipeline, *settings):
    muc, ontonotes = (coreference.gum_keys(split, scheme, unseen) for scheme in ("muc", "ontonotes"))
    links = gum_score(muc, resolved(muc, pipeline, "muc7", *settings))["muc"]
    conll = gum_score(ontonotes, resolved(ontonotes, pipeline, "ontonotes", *settings))["conll"]
    return links.recall, links.precision, links.f1, conll.f1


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


def judged_pairs(keys, scheme):
    """The probability of each pair in the `linker` layer, whether it is a link, and whether the key agrees."""
    for key, article in zip(keys, resolved(keys, "default", scheme), strict=True):
        mentions = article.rows(MENTIONS)
        chain_of = {mentions[row][:2]: marked.chain for row, (marked, *_) in align_key(article, key).items()}
        dates = [range(*each[:2]) for each in key.text.paragraphs if each.zone == "date"]
        starts = article.shard.layers["tokens"].values("start", article.index)
        for row in article.rows(LINKER):
            if not any(starts[token] in field for token in (row.start, row.antecedent_start) for field in dates):
                is_right = row[:2] in chain_of and chain_of[row[:2]] == chain_of.get(row[2:4])
                yield row.probability, row.verdict == "link", is_right


def calibration(scheme):
    """For each band of probability: the links' mean probability, the share that is right, and their number."""
    keys = coreference.gum_keys("dev", "ontonotes" if scheme == "ontonotes" else "muc")
    probabilities, is_link, is_right = map(np.array, zip(*judged_pairs(keys, scheme), strict=True))
    bands = np.digitize(probabilities.round(3), BANDS)
    chosen = [is_link & (bands == band) for band in np.unique(bands[is_link])]
    return [(probabilities[each].mean(), is_right[each].mean(), each.sum()) for each in chosen]


def draw(curves):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0.2, 1], [0.2, 1], color="0.6", linestyle="--", linewidth=1, label="perfect calibration")
    for (scheme, bands), marker in zip(curves.items(), "os", strict=True):
        given, right, counts = map(np.array, zip(*bands, strict=True))
        errors = np.sqrt(right * (1 - right) / counts)
        axes.errorbar(given, right, errors, marker=marker, capsize=2, label=f"{scheme}, {counts.sum():,} links")
    axes.set(xlabel="Probability given", ylabel="Share right (bars: one standard error)", title="Links on GUM dev")
    axes.legend(frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PLOT, dpi=130)


def table(heading, rows):
    print(f"\n| {heading} |\n|{'---|' * (heading.count('|') + 1)}")
    for name, figures in rows:
        print(f"| {name} | {' | '.join(f'{100 * figure:.1f}' for figure in figures)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", action="store_true", help=f"redraw {PLOT.name}, which needs matplotlib")
    arguments = parser.parse_args()
    choices = [*((each,) for each in PIPELINES), ("default", "mentions=mentions")]
    choices += [("default", f"linker.threshold={threshold}") for threshold in (0.2, 0.5, 0.8)]
    columns = "MUC recall | MUC precision | MUC F | CoNLL"
    for title, split, tried in (("GUM dev", "dev", choices), ("Unseen genres", "train", choices[:4])):
        rows = ((f"`{' --set '.join(each)}`", gum_figures(split, split == "train", *each)) for each in tried)
        table(f"{title} | {columns}", rows)
    news = {"TNE dev": coreference.tne_keys("dev"), "MASC newspapers, held out": coreference.masc_news_keys("dev")}
    rows = ((f"{name}, `{each}`", annotated_links(keys, each)) for name, keys in news.items() for each in PIPELINES)
    table("News | Link recall | Link precision | Link F", rows)
    heading = "Pronouns | GAP F | masculine | feminine | WinoBias pro-stereotype | anti-stereotype"
    table(heading, ((f"`{each}`", pronoun_figures(each)) for each in PIPELINES))
    curves = {scheme: calibration(scheme) for scheme in ("muc7", "ontonotes")}
    rows = ((f"{scheme}, {count} links", band) for scheme, bands in curves.items() for *band, count in bands)
    table("Calibration on dev | Mean probability | Right", rows)
    if arguments.plot:
        draw(curves)


if __name__ == "__main__":
    main()
