"""What reading the Reuters files and writing their responses costs, with a mention on every eighth word."""

import re
import time
from collections import Counter

from printing import print_header, print_row

from mucoref.pipeline.formats.response import place, response_bytes
from mucoref.pipeline.formats.source import read_file
from mucoref.resources.recipes.corpora.files import data_path

WORDS_A_MENTION = 8
CHAINS = 4


def measure(paths):
    seconds, words = Counter(), 0
    for path in paths:
        started = time.process_time()
        file = read_file(path, path.name)
        seconds["reading"] += time.process_time() - started
        spans = [[word.span() for word in re.finditer(r"\S+", article.text.text)] for article in file.articles]
        words += sum(map(len, spans))
        mentions = [[(*span, *span, i % CHAINS) for i, span in enumerate(own[::WORDS_A_MENTION])] for own in spans]
        started = time.process_time()
        placed = [place(file, article, own) for article, own in zip(file.articles, mentions, strict=True)]
        response_bytes(file, [[list(filter(None, own[chain::CHAINS])) for chain in range(CHAINS)] for own in placed])
        seconds["writing"] += time.process_time() - started
    return {**seconds, "both": seconds.total()}, words


def main():
    seconds, words = measure(sorted(data_path("sgml/reuters21578").glob("*.sgm")))
    print_header("Step", "Microseconds a word")
    for step, spent in seconds.items():
        print_row(step, f"{spent / words * 1e6:.2f}")


if __name__ == "__main__":
    main()
