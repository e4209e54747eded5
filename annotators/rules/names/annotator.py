"""The paper's La Hack 2: string matching over typed names, and over dates."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path

from ....pipeline.layers import SENTENCES, TOKENS, Article, ArticleAnnotator, Link, TokenSpan
from ...common.schemas.discourse import DATES
from ...common.schemas.entities import ALIAS, ENTITIES, NAMES
from ...common.schemas.tags import POS
from .aliases import Aliases, read_aliases, with_aliases
from .doubts import DOUBTS, doubt_about_use, doubt_about_word
from .matching import MATCHING_RULES, match_variants
from .variants import Variant, variants_of


class NameMatcher(ArticleAnnotator):
    writes = NAMES
    reads = (SENTENCES, TOKENS, POS, ENTITIES)
    may_read = (DATES,)

    cautious: bool = True
    """Whether doubtful repeats of a name are only evidence. If not they are links: more recall, less precision."""
    aliases: Path | None = None
    """A file with lines such as `IBM = Big Blue`, the preferred name first, and `Acme Corp != Acme Inc`."""

    @cached_property
    def listed(self) -> Aliases | None:
        return read_aliases(self.aliases) if self.aliases else None

    def check(self) -> None:
        if self.aliases:
            read_aliases(self.aliases)

    def rule_names(self) -> list[str]:
        return [*MATCHING_RULES, *DOUBTS, ALIAS, "same-place", "same-date", "ticker", "defined-acronym"]

    def annotate_article(self, article: Article) -> list[Link]:
        forms, tags = [*article.column(TOKENS, "form"), "", "", ""], [*article.column(POS, "tag"), ""]
        variants = variants_of(article, forms, tags)
        rows = [row for variant in variants for row in _set_aside(variant, forms, tags)] if self.cautious else []
        defined = dict(_definitions(variants, forms))
        matched = match_variants([each for each in variants if each not in defined and not each.qualifier])
        matched += defined.values()
        linked = {start for row in matched if row.verdict == "link" for start in (row.start, row.antecedent_start)}
        for variant in variants:
            if len(variant.uses) > 1:
                lone = len(variant.words) == 1 and not variant.ending and variant.uses[0].start not in linked
                rows += _repeats(variant, doubt_about_word(variant, tags) if lone and self.cautious else "")
        if DATES in article:
            rows += _equal_dates(article)
        rows += *matched, *_dateline_vetoes(article, forms)
        return sorted(with_aliases(rows, self.listed, article, forms, tags) if self.listed else rows)


def _set_aside(variant: Variant, forms: Sequence[str], tags: Sequence[str]) -> Sequence[Link]:
    """Takes the doubtful uses out of the variant, and ties them to it as evidence."""
    if len(variant.uses) < 2:
        return ()
    doubts = {use: doubt for use in variant.uses if (doubt := doubt_about_use(variant, *use, forms, tags))}
    if not doubts:
        return ()
    variant.uses = [use for use in variant.uses if use not in doubts] or variant.uses[:1]
    first = variant.uses[0]
    return [
        Link(*max(use, first), *min(use, first), doubt, "evidence", variant.text)
        for use, doubt in doubts.items()
        if use != first
    ]


def _repeats(variant: Variant, doubt: str) -> list[Link]:
    rule = doubt or ("same-place" if variant.type == "place" else "same-name")
    pairs = pairwise(variant.uses)
    return [Link(*later, *earlier, rule, "evidence" if doubt else "link", variant.text) for earlier, later in pairs]


def _definitions(variants: Sequence[Variant], forms: Sequence[str]) -> Iterator[tuple[Variant, Link]]:
    """A short name that the article explains in brackets: `Jaguar Plc <JAGR.L>`, `Republican Alliance (ARENA)`."""
    ending_at = {end: (start, variant) for variant in variants for start, end in variant.uses}
    for variant in variants:
        for start, end in variant.uses if variant.in_capitals or len(variant.words) == 1 else ():
            is_listing = start > 3 and forms[start - 1] == ":" and forms[start - 3] == "("  # (NYSE: HLV)
            bracket = start - (3 if is_listing else 1)
            full_end = bracket - (bracket > 0 and forms[bracket - 1] in ("'s", "'"))
            if full_end in ending_at:
                full_start, full = ending_at[full_end]
                rule = _bracket_rule(
                    "<>" if is_listing and full.type != "person" else forms[bracket] + forms[end], variant, full
                )
                if rule and full is not variant:
                    yield variant, Link(start, end, full_start, full_end, rule, "link", f"{variant.text} / {full.text}")
                    break


def _bracket_rule(brackets: str, short: Variant, full: Variant) -> str:
    if brackets == "<>":
        return "ticker" if short.in_capitals and not short.ending else ""
    is_long = len(full.words) > 1 or full.ending
    if brackets not in ("()", "[]", ",,") or not is_long or len(short.words) > 1 or full.type == "person":
        return ""
    if full.type == "place" and short.words[0] not in full.acronyms:  # Los Angeles (AP)
        return ""
    # The letters may come from another language, so their order says nothing.
    letters = set(short.words[0])
    shared = len(letters & {word[:1] for word in full.words}) / len(letters)
    needed = 0.4 if short.in_capitals and brackets != ",," else 0.65
    if shared >= needed:
        return "defined-acronym"
    # A firm's ticker starts as its name does, and so differs from `(UK)` and `(NYSE)`.
    is_ticker = brackets == "()" and short.in_capitals and full.ending and short.words[0][0] == full.words[0][0]
    return "ticker" if is_ticker and short.type != "place" else ""


def _dateline_vetoes(article: Article, forms: Sequence[str]) -> Iterator[Link]:
    """Here brackets hold the source or the country, and never another name of the town: `MOSCOW (AP) -`."""
    sentences, zones = article.column(TOKENS, "sentence"), article.column(SENTENCES, "zone")
    if "dateline" not in zones:
        return
    in_datelines = (name for name in article.rows(ENTITIES) if zones[sentences[name.start]] == "dateline")
    for _, (town, *others) in groupby(in_datelines, key=lambda name: sentences[name.start]):
        for name in others:
            if forms[name.start - 1] in ("(", "[") and forms[name.start : name.end] != forms[town.start : town.end]:
                yield Link(name.start, name.end, town.start, town.end, "dateline-source", "veto", forms[name.start])


def _equal_dates(article: Article) -> Iterator[Link]:
    latest: dict[str, TokenSpan] = {}
    for date in article.rows(DATES):
        if date.value:
            if date.value in latest:
                yield Link(date.start, date.end, *latest[date.value], "same-date", "link", date.value)
            latest[date.value] = TokenSpan(date.start, date.end)
