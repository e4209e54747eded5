"""brat standoff: a text, its annotations, and one configuration for the folder."""

import re

from ..results import ArticleResult

CONFIGURATION = """[entities]
Mention

[relations]
Coreference\tArg1:Mention, Arg2:Mention, <REL-TYPE>:symmetric-transitive
<OVERLAP>\tArg1:Mention, Arg2:Mention, <OVL-TYPE>:contain

[events]

[attributes]
"""


def brat_text(article: ArticleResult) -> str:
    """A paragraph a line, as a span may not cross a line end there. The offsets stay those of the readable text."""
    letters = list(re.sub(r"\s", " ", article.text))
    for paragraph in article.shard.texts[article.index].paragraphs:
        if letters[paragraph.end : paragraph.end + 1] == [" "]:
            letters[paragraph.end] = "\n"
    return "".join(letters)


def brat_annotations(article: ArticleResult) -> str:
    text = brat_text(article)
    numbers = {mention: number for number, mention in enumerate(article.mentions, 1)}
    lines = [f"T{n}\tMention {each.start} {each.end}\t{text[each.start : each.end]}" for each, n in numbers.items()]
    lines += [f"*\tCoreference {' '.join(f'T{numbers[each]}' for each in chain)}" for chain in article.chains]
    return "".join(f"{line}\n" for line in lines)
