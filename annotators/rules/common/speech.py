"""Links `I`, `we` and `you` to the speaker and the hearer of their passage, or else to the writer and the reader."""

from collections.abc import Hashable, Iterator

from ....pipeline.layers import Link
from ...common.anaphora.employers import employer
from ...common.anaphora.fit import AGREES
from ...common.anaphora.referents import Referents
from ...common.anaphora.scene import Scene

_WRITER = -1


def speech_links(scene: Scene, referents: Referents) -> Iterator[Link]:
    """Call it once the third-person pronouns are resolved: `he said` then tells which passages have one speaker."""
    latest: dict[Hashable, int] = {}
    for row, pronoun in scene.pronouns.items():
        if pronoun.family not in ("I", "we", "you"):
            continue
        quote = scene.quote_around(row)
        voice = quote.voice if quote else _WRITER
        family, rule = pronoun.family, "speaker" if quote else "writer"
        # A speaker's turns are one party's, whether or not their labels were linked.
        named = scene.speaker_of(quote) if quote and quote.kind != "turn" else -1
        if family == "you":
            rule, named = "hearer" if quote else "reader", -1
            if quote and quote.hearer >= 0:
                family, voice = "I", quote.hearer
        named = named if named >= 0 else scene.speakers.get(voice, -1)
        is_named_one = named >= 0 and _can_say(family, referents, named)
        if family == "we" and named >= 0 and not is_named_one and (firm := employer(scene, referents, named)) >= 0:
            named, is_named_one = firm, True
        party = (family, referents[named] if named >= 0 else voice)
        antecedent = latest.get(party, named if is_named_one else -1)
        latest[party] = row
        if antecedent >= 0 and antecedent != row:
            evidence = f"the {rule} is {scene.text(named)}" if named >= 0 else f"the same {rule}"
            yield scene.link(row, antecedent, rule, evidence)


def _can_say(family: str, referents: Referents, speaker: int) -> bool:
    """A person is the `I` of their words; a company or a group is the `we`."""
    fit = referents[speaker].fit
    is_one_person = max(fit.he, fit.she) >= max(fit.it, fit.they, AGREES)
    return max(fit.he, fit.she) >= AGREES if family == "I" else family == "we" and not is_one_person
