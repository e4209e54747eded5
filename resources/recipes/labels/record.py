"""One reading of a text, and the line of `resources/labels/` that keeps it."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Literal, NamedTuple

Offsets = tuple[int, int]
Kind = Literal["", "p", "i"]
"""An ordinary mention, a predicate nominal, or an indefinite phrase that refers back."""

PRONOUNS = "he him his himself she her hers herself it its itself they them their theirs themselves"
THIRD_PERSON = re.compile(rf"\b(?:{'|'.join(PRONOUNS.split())})\b", re.IGNORECASE)


class Refusal(Exception):
    """Labels that cannot be turned into offsets, with a line for each cause."""


class Label(NamedTuple):
    parts: tuple[Offsets, ...]
    """The mention, or the halves of an apposition."""
    kind: Kind = ""
    whole: Offsets | None = None
    """Where the apposition is wider than its halves."""

    @property
    def span(self) -> Offsets:
        return self.whole or (self.parts[0][0], self.parts[-1][1])


@dataclass
class Reading:
    text: str
    chains: list[list[Label]] = field(default_factory=list)
    plurals: list[list[Offsets]] = field(default_factory=list)
    """A plural mention, followed by its separate antecedents."""

    def spans(self) -> list[Offsets]:
        return sorted(label.span for chain in self.chains for label in chain)

    def faults(self) -> Iterator[str]:
        for one, other in combinations(self.spans(), 2):
            if one == other:
                yield f"{self.quoted(one)} is labelled twice"
            elif one[0] < other[0] < one[1] < other[1]:
                yield f"{self.quoted(one)} and {self.quoted(other)} cross"

    def pronouns_left(self) -> list[Offsets]:
        labelled = {*self.spans(), *(plural[0] for plural in self.plurals)}
        return [match.span() for match in THIRD_PERSON.finditer(self.text) if match.span() not in labelled]

    def quoted(self, span: Offsets) -> str:
        return repr(" ".join(self.text[slice(*span)].split()))

    def record(self, doc: str, source: str | None) -> dict[str, Any]:
        """With a `source`, the text is a corpus's, and only its digest is kept."""
        if faults := list(self.faults()):
            raise Refusal("\n".join(faults))
        origin = {"source": source, "sha256": digest(self.text)} if source else {"text": self.text}
        identities = [sorted(label.span for label in chain if not label.kind) for chain in self.chains]

        def tied(kind: Kind) -> list[list[Offsets]]:
            return [
                [min(spans, key=lambda span: abs(span[0] - label.span[0])), label.span]
                for chain, spans in zip(self.chains, identities, strict=True)
                for label in chain
                if label.kind == kind and spans
            ]

        return {
            "doc": doc,
            "words": len(self.text.split()),
            **origin,
            "clusters": sorted(spans for spans in identities if len(spans) > 1),
            "appositions": sorted(
                [each.span, *each.parts] for chain in self.chains for each in chain if each.parts[1:]
            ),
            "predicates": tied("p"),
            "indefinites": tied("i"),
            "plurals": self.plurals,
        }


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def split_of(doc: str) -> Literal["train", "dev"]:
    """One identifier in ten is for development. The parts of a text, `name#2` and so on, go together."""
    return "dev" if int(digest(doc.partition("#")[0]), 16) % 10 == 0 else "train"
