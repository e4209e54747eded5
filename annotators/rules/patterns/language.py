"""Reads pattern files. A pattern is a path through the tree, from the describing phrase to the one described."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ....pipeline.errors import UsageError
from .checks import PAIR_TESTS, WORD_TESTS, PairTest, WordTest
from .tree import MOVES, Move, Tree, verb_forms

_ADVICE = "See 'Patterns' in docs/annotators/links.md."


def _mention_field(name: str) -> Callable[[Tree, int], str]:
    return lambda tree, token: getattr(tree.mention(token), name, "none")


def _word_before(tree: Tree, token: int) -> str:
    start = mention.start if (mention := tree.mention(token)) else token
    return tree.lower[start - 1] if start else "none"


def _word_after(tree: Tree, token: int) -> str:
    end = mention.end if (mention := tree.mention(token)) else token + 1
    return tree.lower[end] if tree.sentences[end : end + 1] == [tree.sentences[token]] else "none"


PROPERTIES: dict[str, Callable[[Tree, int], str]] = {
    "relation": lambda tree, token: tree.relations[token],
    "preposition": lambda tree, token: tree.prepositions.get(token, "none"),
    "kind": _mention_field("kind"),
    "role": _mention_field("role"),
    "determiner": _mention_field("determiner"),
    "word": lambda tree, token: tree.lower[token],
    "tag": lambda tree, token: tree.tags[token],
    "type": lambda tree, token: tree.name_type(mention) if (mention := tree.mention(token)) else "none",
    "after": _word_before,
    "before": _word_after,
}
INDEXED = ("relation", "preposition", "kind", "role", "type")
"""The properties by which a mention finds the patterns that may start at it."""


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    rule: str
    path: list[dict[str, str]] = Field(min_length=2)
    where: str = ""
    verdict: Literal["link", "evidence", "veto"] = "link"


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    words: dict[str, str] = {}
    patterns: list[_Entry] = []


@dataclass(frozen=True)
class Step:
    move: Move
    tests: tuple[WordTest, ...]


@dataclass(frozen=True)
class Pattern:
    rule: str
    indexed: tuple[frozenset[str] | None, ...]
    """The values that the first word may have for each of `INDEXED`."""
    steps: tuple[Step, ...]
    where: tuple[PairTest, ...]
    verdict: Literal["link", "evidence", "veto"]


def load_patterns(*paths: Path) -> list[Pattern]:
    """The files' patterns in order. Word lists of one name are joined, so one file can widen another's."""
    files = {path: _read(path) for path in paths}
    lists: dict[str, list[str]] = {}
    for file in files.values():
        for name, words in file.words.items():
            lists.setdefault(f"@{name}", []).extend(words.split())
    patterns = []
    for path, file in files.items():
        for entry in file.patterns:
            try:
                patterns.append(_compile(entry, lists))
            except ValueError as error:
                raise UsageError("bad-pattern", f"{path}: pattern '{entry.rule}' {error}.", _ADVICE) from None
    return patterns


def _read(path: Path) -> _File:
    try:
        # The base loader keeps `no` and `on` as words.
        content = yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return _File.model_validate(content or {})
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc'])) or 'the file'}: {fault['msg']}"
    except (OSError, yaml.YAMLError) as error:
        cause = " ".join(str(error).split())
    raise UsageError("bad-pattern", f"{path} is not a pattern file ({cause}).", _ADVICE)


def _compile(entry: _Entry, lists: Mapping[str, list[str]]) -> Pattern:
    first = entry.path[0]
    indexed = tuple(_values(first[name], lists) if name in first else None for name in INDEXED)
    conditions = [{key: text for key, text in first.items() if key not in INDEXED}, *entry.path[1:]]
    steps = tuple(_step(each, lists) for each in conditions)
    where = tuple(_choose(PAIR_TESTS, name) for name in entry.where.split())
    return Pattern(entry.rule, indexed, steps, where, entry.verdict)


def _step(conditions: Mapping[str, str], lists: Mapping[str, list[str]]) -> Step:
    move = _choose(MOVES, conditions["go"]) if "go" in conditions else _stay
    tests = (_tests(key, text, lists) for key, text in conditions.items() if key != "go")
    return Step(move, tuple(test for each in tests for test in each))


def _stay(tree: Tree, token: int) -> Iterable[int]:
    return (token,)


def _tests(key: str, text: str, lists: Mapping[str, list[str]]) -> list[WordTest]:
    name = key.removesuffix("_not")
    _choose(dict.fromkeys(("is", "has", "verb", *PROPERTIES)), name)
    if name == "is":
        tests = [_choose(WORD_TESTS, each) for each in text.split()]
    elif name == "has":
        tests = [_has_dependent(_values(text, lists))]
    elif name == "verb":
        tests = [_is_one_of(PROPERTIES["word"], verb_forms(_values(text, lists)))]
    else:
        tests = [_is_one_of(PROPERTIES[name], _values(text, lists))]
    return tests if name == key else list(map(_negated, tests))


def _is_one_of(read: Callable[[Tree, int], str], values: frozenset[str]) -> WordTest:
    return lambda tree, token: read(tree, token) in values


def _has_dependent(values: frozenset[str]) -> WordTest:
    return lambda tree, token: any(
        tree.relations[child] in values or tree.lower[child] in values for child in tree.children[token]
    )


def _negated(test: WordTest) -> WordTest:
    return lambda tree, token: not test(tree, token)


def _values(text: str, lists: Mapping[str, list[str]]) -> frozenset[str]:
    return frozenset(word for each in text.split() for word in (_choose(lists, each) if each[0] == "@" else [each]))


def _choose(choices: Mapping[str, Any], name: str) -> Any:
    if name not in choices:
        raise ValueError(f"has '{name}', which is none of: {', '.join(choices)}")
    return choices[name]
