"""The user's aliases: names that are one entity, and names that are not."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

from ....pipeline.errors import InputError, UsageError
from ....pipeline.formats.decoding import decode
from ....pipeline.layers import Article, Link, TokenSpan
from ....pipeline.partition import Partition
from ...common.schemas.entities import ALIAS, ENTITIES, KEPT_APART
from ...common.vocabulary.gazetteers import designators
from ...common.vocabulary.word_lists import lookup_form

_APART = re.compile("!=|≠")
_NO_LETTER = re.compile(r"[\W_]+")
_FORM = "Write `IBM = Big Blue` to join names, or `Acme Corp != Acme Inc` to keep them apart."


class Aliases(NamedTuple):
    preferred: dict[str, str]
    """For the `_key` of each listed name."""
    apart: frozenset[frozenset[str]]
    """Pairs of preferred names."""
    beginnings: frozenset[str]
    """Every start of a key."""


def _key(words: str) -> str:
    return _NO_LETTER.sub("", lookup_form(words).replace("&", "and"))


def read_aliases(path: Path) -> Aliases:
    try:
        return _parsed(path.read_bytes(), path)
    except (OSError, InputError) as error:
        raise UsageError("bad-aliases", f"The aliases in {path} cannot be read.", "Save them as plain text.") from error


@lru_cache(maxsize=4)
def _parsed(content: bytes, path: Path) -> Aliases:
    lines = enumerate(map(str.strip, decode(content, None).text.splitlines()), 1)
    entries = [(f"{path}, line {number}", line) for number, line in lines if line and line[0] != "#"]
    preferred: dict[str, str] = {}
    apart = set()
    for place, line in sorted(entries, key=lambda entry: bool(_APART.search(entry[1]))):
        is_apart = bool(_APART.search(line))
        names = [" ".join(each.split()) for each in (_APART.split(line) if is_apart else line.split("="))]
        keys = [_key(re.sub(r"(?i)^the\s", "", name)) for name in names]
        if len(names) < 2 or not all(keys) or any("=" in name for name in names):
            raise UsageError("bad-aliases", f"{place}: {line!r} is neither kind of line.", _FORM)
        for key, name in zip(keys, names, strict=True):
            entity = preferred.setdefault(key, name if is_apart else preferred.get(keys[0], names[0]))
            if not is_apart and entity != preferred[keys[0]]:
                problem = f"{place}: {name!r} is already a name of {entity!r}."
                raise UsageError("bad-aliases", problem, "Put all the names of an entity on one line.")
        for one, other in combinations(keys, 2) if is_apart else ():
            if preferred[one] == preferred[other]:
                problem = f"{place}: It parts two names of {preferred[one]!r}."
                raise UsageError("bad-aliases", problem, "Delete this line, or the one that joins them.")
            apart.add(frozenset((preferred[one], preferred[other])))
    beginnings = frozenset(key[:size] for key in preferred for size in range(1, len(key) + 1))
    return Aliases(preferred, frozenset(apart), beginnings)


def with_aliases(
    rows: list[Link], aliases: Aliases, article: Article, forms: Sequence[str], tags: Sequence[str]
) -> list[Link]:
    """The user's links and vetoes, and those of the rules that do not contradict them."""
    uses: dict[str, list[TokenSpan]] = {}
    for span, name in _uses(aliases, article, forms, tags):
        uses.setdefault(name, []).append(span)
    stated, groups = [], Partition()
    for name, spans in uses.items():
        stated.append(Link(*spans[0], *spans[0], ALIAS, "evidence", name))
        stated += [Link(*later, *earlier, ALIAS, "link", name) for earlier, later in pairwise(spans)]
    for link in stated:
        groups.join(link.end, link.antecedent_end)
    owners = {groups.find(spans[0].end): name for name, spans in uses.items()}
    for one, other in (sorted(pair) for pair in aliases.apart if pair <= uses.keys()):
        earlier, later = sorted((uses[one][0], uses[other][0]))
        stated.append(Link(*later, *earlier, KEPT_APART, "veto", f"{one} / {other}"))
    for link in (link for link in rows if link.verdict in ("link", "evidence")):
        ends = groups.find(link.end), groups.find(link.antecedent_end)
        names = {owners[end] for end in ends if end in owners}
        if len(names) > 1:
            stated.append(link._replace(rule=KEPT_APART, verdict="lost"))
        elif not (names and ends[0] == ends[1]):
            groups.join(*ends)
            owners.update(dict.fromkeys([groups.find(link.end)], *names) if names else {})
            stated.append(link)
    for link in (link for link in rows if link.verdict in ("veto", "lost")):
        group = groups.find(link.end)
        if group not in owners or group != groups.find(link.antecedent_end):
            stated.append(link)
    return stated


def _uses(
    aliases: Aliases, article: Article, forms: Sequence[str], tags: Sequence[str]
) -> Iterator[tuple[TokenSpan, str]]:
    """The longest listed name at each place. It is no mere part of a name, and no ordinary word in lower case."""
    names = article.rows(ENTITIES)
    inner = {token for name in names for token in range(name.start + 1, name.end)}
    ends = {name.start: name.end for name in names}
    spelled = {form: _key(form) for form in set(forms)}
    keys, start = [spelled[form] for form in forms], 0
    while start < len(tags) - 1:
        key, found = "", None
        for end in range(start + 1, len(tags)) if keys[start] and start not in inner else ():
            if (key := key + keys[end - 1]) not in aliases.beginnings:
                break
            if key in aliases.preferred and keys[end - 1]:
                has_designator = end in inner and ends.get(start, 0) > end and _are_designators(keys[end : ends[start]])
                is_phrase = end - start > 1 and tags[end - 1].startswith("NN") and not tags[end].startswith("NN")
                is_name = (
                    start in ends
                    or tags[end - 1].startswith("NNP")
                    or (forms[end - 1][0].isupper() and end - start > 1)
                )
                if has_designator or (end not in inner and (is_name or is_phrase)):
                    found = TokenSpan(start, ends[start] if has_designator else end), aliases.preferred[key]
        if found:
            yield found
        start = found[0].end if found else start + 1


def _are_designators(keys: Sequence[str]) -> bool:
    return all(not key or key in designators() for key in keys)
