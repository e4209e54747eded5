"""An article with its chains in colour. Brackets and numbers say the same where there is no colour."""

from collections.abc import Iterator

from rich.console import Group
from rich.text import Text

from ..results import ArticleResult, Mention
from .terminal import one_line, shortened

_COLOURS = ("red", "green", "blue", "magenta", "cyan", "dark_orange", "purple", "dark_cyan", "deep_pink3", "yellow4")


def chains_view(article: ArticleResult) -> Group:
    chains = [_chain_line(chain) for chain in article.chains] or [Text("No chains.", "dim")]
    paragraphs = (paragraph.append("\n") for paragraph in _marked_paragraphs(article))
    return Group(Text(one_line(article.doc), "bold underline"), *paragraphs, *chains, Text())


def _colour(mention: Mention) -> str:
    return _COLOURS[mention.chain % len(_COLOURS)]


def _chain_line(chain: list[Mention]) -> Text:
    words = " | ".join(shortened(mention.text, 60) for mention in chain)
    return Text.assemble((f"{chain[0].chain + 1:>3}  ", f"bold {_colour(chain[0])}"), words)


def _marked_paragraphs(article: ArticleResult) -> Iterator[Text]:
    waiting = sorted(article.mentions, key=lambda mention: (-mention.start, mention.end))
    for paragraph in article.shard.texts[article.index].paragraphs:
        mentions = []
        while waiting and waiting[-1].start < paragraph.end:
            mentions.append(waiting.pop())
        yield _marked(article.text, paragraph.start, paragraph.end, mentions)


def _marked(text: str, start: int, end: int, mentions: list[Mention]) -> Text:
    openings = [(each.start, 1, order, each) for order, each in enumerate(mentions)]
    closings = [(each.end, 0, -order, each) for order, each in enumerate(mentions)]
    line, styles = Text(), [""]
    for offset, opens, _, mention in sorted(openings + closings):
        line.append(one_line(text[start:offset]), styles[-1])
        line.append("[" if opens else f"]{mention.chain + 1}", f"bold {_colour(mention)}")
        styles = [*styles, _colour(mention)] if opens else styles[:-1]
        start = offset
    return line.append(one_line(text[start:end]))
