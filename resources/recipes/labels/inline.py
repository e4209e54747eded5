"""Turns a text that was written with its chains in brackets into plain text and offsets."""

import re
from dataclasses import dataclass, field
from typing import cast

from .record import Kind, Label, Offsets, Reading, Refusal

_MARK = re.compile(r"\\(?P<escaped>[\[\]{}])|\[(?P<chain>\d+)(?P<kind>[pi]?)(?:=(?P<parties>\d+(?:\+\d+)+))? |[\[\]{}]")


@dataclass
class _Open:
    start: int
    mark: re.Match[str]
    halves: list[Offsets] = field(default_factory=list)


def read_marked(marked: str) -> Reading:
    text, done = "", 0
    unclosed: list[_Open] = []
    chains: dict[str, list[Label]] = {}
    plurals: list[tuple[Offsets, list[str]]] = []
    for mark in _MARK.finditer(marked):
        text += marked[done : mark.start()]
        done = mark.end()
        if mark["escaped"]:
            text += mark["escaped"]
        elif mark["chain"] or (mark[0] == "{" and unclosed):
            unclosed.append(_Open(len(text), mark))
        elif unclosed and unclosed[-1].mark[0][0] + mark[0] == "{}":
            half = unclosed.pop()
            unclosed[-1].halves.append((half.start, len(text)))
        elif unclosed and unclosed[-1].mark[0][0] + mark[0] == "[]":
            opened = unclosed.pop()
            span = opened.start, len(text)
            label = Label(tuple(opened.halves) or (span,), cast(Kind, opened.mark["kind"]), span)
            chains.setdefault(opened.mark["chain"], []).append(label)
            if opened.mark["parties"]:
                plurals.append((span, opened.mark["parties"].split("+")))
        else:
            raise Refusal(f"stray {mark[0]} after {marked[max(0, mark.start() - 60) : mark.start()]!r}")
    if unclosed:
        raise Refusal(f"never closed: {marked[unclosed[-1].mark.start() :][:60]!r}")
    if missing := {party for _, parties in plurals for party in parties} - chains.keys():
        raise Refusal(f"a plural names chain {min(missing)}, which has no mention")
    antecedents = [[span, *(_before(span, chains[party]) for party in parties)] for span, parties in plurals]
    return Reading(text + marked[done:], list(chains.values()), antecedents)


def _before(span: Offsets, chain: list[Label]) -> Offsets:
    return max((label.span for label in chain if label.span < span), default=chain[0].span)
