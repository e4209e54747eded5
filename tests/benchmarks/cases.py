"""How many of the reference cases each pipeline gets right, and which it does not."""

import json
import sys

import mucoref
from mucoref.resources.recipes.corpora.files import data_path

ABOUT_VERBS = {"R65"}
"""MUC marks none, so these are judged under `ontonotes`."""


def chain_at(article, start, end):
    """MUC leaves a possessive ending outside the span."""
    end -= 2 * article.text[start:end].endswith("'s")
    around = [
        m for m in article.mentions if m.start <= start and end <= m.end and m.min_start < end and start < m.min_end
    ]
    return min(around, key=lambda mention: mention.end - mention.start).chain if around else None


def faults(case, article):
    for verdict in ("same", "different"):
        for pair in case.get(verdict, ()):
            one, other = (chain_at(article, *span) for span in pair)
            if (verdict == "same") != (one is not None and one == other):
                yield f"{verdict}: {[case['text'][start:end] for start, end in pair]}"
    if case.get("resolved", article.resolved) != article.resolved or any(
        words in article.resolved for words in case.get("never", ())
    ):
        yield f"resolved: {article.resolved}"
    if not any(case.get(key) for key in ("same", "different", "resolved", "never")) and article.chains:
        yield "has chains"


def failures(file, pipeline, *settings):
    """The number of cases, and the faults of each that fails."""
    cases = list(map(json.loads, data_path(f"cases/{file}").read_bytes().splitlines()))
    found = {}
    for case in cases:
        scheme = "ontonotes" if case["id"] in ABOUT_VERBS else None
        if own := list(
            faults(case, mucoref.resolve(case["text"], pipeline=pipeline, scheme=scheme, settings=settings))
        ):
            found[case["id"]] = own
    return len(cases), found


def main():
    for choice in sys.argv[1:] or ("penn", "default", "neural", "large"):
        for file in ("cases.jsonl", "more-cases.jsonl"):
            count, found = failures(file, *choice.split())
            print(f"{choice}, {file}: {count - len(found)} of {count}")
            for name, own in found.items():
                print(f"  {name} {own[0]}")


if __name__ == "__main__":
    main()
