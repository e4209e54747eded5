"""The paper's La Hack 2: string matching over typed names, and over dates."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...pipeline.layers import SENTENCES, TOKENS, Article, ArticleAnnotator, Link
from ..common.schemas.discourse import DATES
from ..common.schemas.entities import ENTITIES, NAMES
from ..common.schemas.tags import POS
from .referents import match_variants
from .variants import Span, Variant, variants_of


class NameMatcher(ArticleAnnotator):
    writes = NAMES
    reads = (SENTENCES, TOKENS, POS, ENTITIES)
    may_read = (DATES,)

    def annotate_article(self, article: Article) -> list[Link]:
        forms = article.column(TOKENS, "form")
        variants = variants_of(article, forms)
        defined = dict(_definitions(variants, forms))
        rows = [*_repeats(variants), *defined.values()]
        rows += match_variants([variant for variant in variants if variant not in defined and not variant.qualifier])
        if DATES in article:
            rows += _equal_dates(article)
        return sorted(rows)


def _repeats(variants: Sequence[Variant]) -> Iterator[Link]:
    for variant in variants:
        rule = "same-place" if variant.type == "place" else "same-name"
        for earlier, later in pairwise(variant.uses):
            yield Link(*later, *earlier, rule, "link", variant.text)


def _definitions(variants: Sequence[Variant], forms: Sequence[str]) -> Iterator[tuple[Variant, Link]]:
    """A short name that the article explains in brackets: `Jaguar Plc <JAGR.L>`, `Republican Alliance (ARENA)`."""
    ending_at = {end: (start, variant) for variant in variants for start, end in variant.uses}
    for variant in variants:
        for start, end in variant.uses if variant.in_capitals or len(variant.words) == 1 else ():
            full_end = start - 1 - (start > 1 and forms[start - 2] in ("'s", "'"))
            if full_end in ending_at and end < len(forms):
                full_start, full = ending_at[full_end]
                rule = _bracket_rule(forms[start - 1] + forms[end], variant, full)
                if rule and full is not variant:
                    yield variant, Link(start, end, full_start, full_end, rule, "link", f"{variant.text} / {full.text}")
                    break


def _bracket_rule(brackets: str, short: Variant, full: Variant) -> str:
    if brackets == "<>":
        return "ticker" if short.in_capitals and not short.ending else ""
    if brackets not in ("()", "[]") or not len(full.words) > 1 == len(short.words) or full.type == "person":
        return ""
    # The letters may come from another language, so their order says nothing.
    letters = set(short.words[0])
    shared = len(letters & {word[:1] for word in full.words}) / len(letters)
    return "defined-acronym" if shared >= (0.4 if short.in_capitals else 0.75) else ""


def _equal_dates(article: Article) -> Iterator[Link]:
    latest: dict[str, Span] = {}
    for date in article.rows(DATES):
        if date.value:
            if date.value in latest:
                yield Link(date.start, date.end, *latest[date.value], "same-date", "link", date.value)
            latest[date.value] = date.start, date.end
