"""The rules, as regular expressions over the classes of `classes.py`. The first that matches names the `it`.

A lower-case name is a class, `a+b` is either class, and an upper-case name is a phrase. `end` is the sentence's edge.
"""

import re
from functools import cache
from typing import NamedTuple

from .classes import letter_of_class


class Rule(NamedTuple):
    after: str
    """What must follow `it`."""
    before: tuple[str, ...] = ()
    """What must precede it, if anything: alternatives of fixed length."""


PHRASES = {
    "ADVERBS": "(adverb+degree+so+quote | determiner little){0,3}",
    "ASIDE": "(comma ANY{1,12}? comma | bracket ANY{1,12}? bracket)?",
    "AUXILIARIES": "ADVERBS (modal_verb+auxiliary ADVERBS){0,2}",
    "IS": "AUXILIARIES (be+seem+look ADVERBS (gerund? to be ADVERBS)?){1,2} ASIDE (adverb of)? ADVERBS",
    "MODAL": "modal+needed+raising",
    "ADJECTIVE": "(noun+period+adverb+take hyphen)? modal+needed+adjective+comparative+ambient+worth+little",
    "NOUN": "noun+name+number+verdict+time+period+sense+clock+take+measure",
    "MODIFIER": "NOUN | ADJECTIVE | personal+participle+cognitive+adverb+degree+hyphen+genitive",
    "DETERMINER": "determiner+the+this+possessive+that",
    "NP": "pronoun+it | DETERMINER{0,2} MODIFIER{0,5} NOUN | determiner+that+this",
    "BARE_NP": "(NOUN | adjective+participle+hyphen){0,3} NOUN",
    "DEFINITE": "(the+this+that+possessive | name{1,3} genitive) BARE_NP (of+preposition+and NP){0,2}",
    "LONG_NP": "NP (preposition+of+and NP){0,3}",
    "PP": "preposition+of+for LONG_NP",
    "FINITE": "finite+be+auxiliary+modal_verb+cognitive+find+take+come+turn+seem+follow+look+affect",
    "S": "LONG_NP ADVERBS FINITE",
    "THAT_S": "that (?! stop+end)",
    "TO_VP": "ADVERBS to ADVERBS ANY",
    # In `it is easy to use`, `it` is the missing object.
    "TO_FULL_VP": "TO_VP (?! preposition? stop+comma+and+end | than)",
    "FOR_NP": "PP{0,2}",
    "CLAUSE": "ASIDE (ADVERBS THAT_S | FOR_NP outside? TO_FULL_VP)",
    "ANY": "(?! end+stop+it) .",
    "WORD": "(?! comma+and+that+who+which+how+measure) ANY",
}

RULES = {
    # Table 4 of the Penn paper.
    "modal_that": Rule("be ADVERBS MODAL THAT_S"),
    "modal_to": Rule("be ADVERBS (modal FOR_NP TO_FULL_VP | needed FOR_NP TO_VP)"),
    "would_be_modal": Rule("ADVERBS be ADVERBS modal+needed", ("modal_verb", "modal_verb adverb")),
    "could_be": Rule("ADVERBS modal_verb ADVERBS be ADVERBS (MODAL | cognitive) (THAT_S | how | S)"),
    "may_be_modal": Rule(
        "IS (MODAL (and ADJECTIVE)? ASIDE (PP? THAT_S | how | S)"
        " | modal+needed (and ADJECTIVE)? CLAUSE | needed FOR_NP TO_VP)"
    ),
    "appreciate_it": Rule("that", ("modal_verb appreciate", "modal_verb adverb appreciate")),
    "cognitive_that": Rule("IS cognitive ADVERBS ASIDE ((PP | preposition gerund)? THAT_S | how | S)"),
    "seems": Rule(
        "AUXILIARIES seem (preposition NP)? ASIDE (THAT_S | S | as+like ANY{1,8}? FINITE | stop+comma)"
        " | AUXILIARIES follow that S"
    ),
    "makes_modal_to": Rule("ADVERBS ADJECTIVE (FOR_NP TO_VP | for)", ("find",)),
    "makes_clear_that": Rule("ADVERBS (ADJECTIVE | raising+cognitive) ADVERBS PP? (THAT_S | how | S)", ("find",)),
    "time_to": Rule("(IS | come) (adjective | personal)? time (FOR_NP TO_VP | for | S)"),
    "thanks_to": Rule("IS thanks ANY{2,12}? that"),
    "more_adjective": Rule("be ADVERBS degree ADJECTIVE CLAUSE"),
    "possessed_noun": Rule(
        "IS (NP genitive | possessive) ADJECTIVE? verdict PP? CLAUSE"
        " | IS name{1,3} genitive verdict | signal name{1,3} genitive NOUN"
    ),
    "most_modal_noun": Rule("be determiner+the degree MODAL (time | NOUN CLAUSE)"),
    # Beyond the paper.
    "found_modal": Rule("ADVERBS (modal+needed FOR_NP TO_VP | MODAL PP? THAT_S)", ("cognitive",)),
    "makes_noun_to": Rule("determiner+possessive ADJECTIVE? verdict FOR_NP TO_VP", ("find", "cognitive")),
    "weather": Rule(
        "AUXILIARIES (be ADVERBS)? (FINITE | participle+gerund+personal)? (to be?)? weather (?! NOUN)"
        " | IS gerund? (climate | ambient (and ADJECTIVE)? ADVERBS outside+out)"
    ),
    "time": Rule(
        "IS (preposition? number? clock (?! NOUN | genitive) | gerund ambient"
        " | (determiner | ADJECTIVE | number){0,3} noun+time+period since+until S)"
    ),
    "period": Rule(
        "IS determiner ADVERBS ADJECTIVE (comma+and? ADJECTIVE)? period+time+clock (?! NOUN | hyphen+genitive)"
    ),
    "cleft": Rule(
        "IS (until | (pronoun | name{1,4} | DEFINITE) (who | that+which ADVERBS FINITE) | (PP | as LONG_NP) that S)"
    ),
    "adjective_clause": Rule("IS (?<! so) ADJECTIVE (and ADJECTIVE)? (?! enough) CLAUSE | IS enough CLAUSE"),
    "adjective_gerund": Rule("IS (modal | determiner? verdict) gerund | IS worth (gerund+find+take | NP? TO_VP)"),
    "noun_clause": Rule("IS determiner+the? ADVERBS ADJECTIVE{0,2} verdict PP? CLAUSE"),
    "question": Rule(
        "ADVERBS ((MODAL | ADJECTIVE | determiner ADJECTIVE? verdict) (THAT_S | FOR_NP TO_VP) | that S)",
        ("be", "be adverb"),
    ),
    "how_adjective": Rule(
        "AUXILIARIES be FOR_NP (TO_VP | for)", ("how modal+needed+adjective", "how adverb modal+needed+adjective")
    ),
    "what_like": Rule("(IS like | follow) FOR_NP TO_VP", ("how",)),
    "takes": Rule("AUXILIARIES (seem to)? take (WORD | and NOUN){0,9}? TO_VP"),
    "matters": Rule(
        "AUXILIARIES (affect (preposition? NP)? ADVERBS (THAT_S | how | to)"
        " | find determiner? ADJECTIVE? sense (CLAUSE | how) | find pronoun look? (ADJECTIVE | personal) CLAUSE)"
    ),
    "turns_out": Rule("AUXILIARIES (turn+come out ADVERBS (THAT_S | S | comma) | be to be cognitive (CLAUSE | how))"),
    "looks_as_if": Rule("AUXILIARIES look (as that+like | like) S"),
    "take_it": Rule("that? S", ("end pronoun take",)),
    "comes_to": Rule("come preposition+to", ("how",)),
}


def _expanded(pattern: str) -> str:
    letters = {**letter_of_class(), "end": "\n"}

    def replacement(name: re.Match[str]) -> str:
        if name[0] in PHRASES:
            return f"(?:{_expanded(PHRASES[name[0]])})"
        return f"[{''.join(letters[each] for each in name[0].split('+'))}]"

    return re.sub(r"[A-Za-z][\w+]*", replacement, re.sub(r"\((?!\?)", "(?:", pattern)).replace(" ", "")


@cache
def any_rule() -> re.Pattern[str]:
    """Matches a pleonastic `it` and nothing more; the name of the group is that of the rule."""
    it = letter_of_class()["it"]
    alternatives = []
    for name, rule in RULES.items():
        before = "|".join(f"(?<={_expanded(each)}{it})" for each in rule.before)
        alternatives.append(f"(?P<{name}>(?:{before})(?={_expanded(rule.after)}))")
    return re.compile(f"{it}(?:{'|'.join(alternatives)})")
