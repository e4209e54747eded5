"""Sentences, tokens and letter case on the written genres of GUM dev, from raw text; and their speed on Reuters."""

from dataclasses import replace

import numpy as np
from layer_costs import cost_table
from printing import print_header, print_row

from mucoref.annotators.segmentation.sentences.features import CLOSERS
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.layers import SENTENCES, TOKENS, Shard
from mucoref.resources.recipes.corpora.files import data_path
from mucoref.resources.recipes.corpora.treebanks import gum
from mucoref.resources.recipes.examples.gold import gold_shard


def segmented(texts):
    return annotate(Shard(texts), "tokens")


def spans(shard, schema):
    return list(zip(shard.array(schema, "start").tolist(), shard.array(schema, "end").tolist(), strict=True))


def f_score(gold, found, schema):
    key, response = set(spans(gold, schema)), set(spans(found, schema))
    return f"{200 * len(key & response) / (len(key) + len(response)):.2f}"


def stop_decisions(gold, found):
    """A decision is a space-separated word that ends in . ? or !, closing quotes and brackets apart."""
    disputed = set(gold.array(SENTENCES, "end").tolist()) ^ set(found.array(SENTENCES, "end").tolist())
    stops, end = [], 0
    for word in gold.text.split():
        end = gold.text.index(word, end) + len(word)
        if word.rstrip(CLOSERS).endswith((".", "?", "!")):
            stops.append(end)
    return f"{len(disputed.intersection(stops))} in {len(stops)}"


def in_capitals(article):
    return replace(article, text="".join(each.upper() if len(each.upper()) == 1 else each for each in article.text))


def restored_case(found):
    """Compares each word of the body with what becomes of it when the whole article is put in capitals."""
    restored = segmented(list(map(in_capitals, found.texts)))
    forms = dict(zip(spans(restored, TOKENS), restored.strings(TOKENS, "form").tolist(), strict=True))
    in_body = found.strings(SENTENCES, "zone").among("body")[found.array(TOKENS, "sentence")]
    originals = zip(spans(found, TOKENS), found.strings(TOKENS, "form").tolist(), in_body, strict=True)
    pairs = [(form, forms.get(span)) for span, form, is_body in originals if is_body and form[0].isalpha()]
    return f"{100 * np.mean([original == form for original, form in pairs]):.2f}"


def written_gum():
    written = {file.stem for file in data_path("eval/dev/text").iterdir()}
    return gold_shard([document for document in gum("dev") if document.name in written])


def main():
    gold = written_gum()
    found = segmented(gold.texts)
    rows = {
        "Sentence F": f_score(gold, found, SENTENCES),
        "Wrong decisions at . ? !": stop_decisions(gold, found),
        "Token F, hyphens split": f_score(gold, found, TOKENS),
        "Words restored from capitals, %": restored_case(found),
    }
    print_header("Measure", "Value")
    for row in rows.items():
        print_row(*row)
    cost_table("sentences", "tokens")


if __name__ == "__main__":
    main()
