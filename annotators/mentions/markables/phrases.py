"""Grows a head into its noun phrase."""

from ...common.schemas.mentions import Determiner, Mention, Role
from ...common.views.syntax import Syntax
from .heads import DEMONSTRATIVES, NOUN_TAGS, Head

_BEFORE = frozenset(
    {"det", "det:predet", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "flat", "goeswith", "dep"}
)
_SAME_WORD = frozenset({"flat", "goeswith", "nummod", "compound", "fixed"})
_AFTER = _SAME_WORD | {"nmod", "nmod:unmarked", "nmod:desc", "acl", "acl:relcl", "appos", "amod", "dep", "det"}
_CLAUSE_PARTS = frozenset({"case", "cop", "nsubj", "mark", "aux"})
_CONJUNCT_TAGS = NOUN_TAGS | {"PRP", "CD", "$", "DT"}
_DEGREE_ADVERBS = frozenset({"about", "almost", "nearly", "around", "approximately", "roughly", "over", "only", "both"})
_APPOINTING = frozenset({"name", "names", "named", "elect", "elects", "elected", "appoint", "appoints", "appointed"})
_SEPARATORS = frozenset({",", ".", ":", "HYPH", "NFP", "CC"})
_CLOSERS = {"-LRB-": "-RRB-", "``": "''"}
_DETERMINERS: dict[str, Determiner] = {
    "the": "definite",
    **dict.fromkeys(("a", "an", "another", "some"), "indefinite"),
    **dict.fromkeys(DEMONSTRATIVES, "demonstrative"),
}


class Phrases:
    """The noun phrases of one article. No phrase begins or ends inside a name or a date."""

    def __init__(self, syntax: Syntax, owners: list[Head | None], headlines: set[int]) -> None:
        self.syntax, self.owners, self.headlines = syntax, owners, headlines
        self.tags, self.relations, self.children = syntax.tags, syntax.relations, syntax.children

    def mentions(self, head: Head) -> list[Mention]:
        """The head's own phrase and, if it is a first conjunct, the whole coordination."""
        token, kind, start, end, min_start, name, _ = head
        relation = self.relations[token]
        modifier = relation == "compound" or (relation in ("amod", "nummod") and self.syntax.heads[token] >= end)
        dependents = self.children[token] if end - start == 1 else self._dependents(head)
        role = "appositive" if relation == "appos" else self._role(relation, dependents)
        whole = self._ticker_end(end) if kind == "name" else end
        if kind == "name" and start > 1 and self.owners[start - 2] and self._ticker_end(start - 1) == end + 1:
            role = "appositive"
        if not dependents or self.tags[token] == "PRP$":
            return [Mention(start, whole, min_start, end, token, kind, "none", modifier, name, "", role, end)]
        first, determiner = self._grow_left(start, dependents) if dependents[0] < start else (start, "none")
        core, last, conjunct = self._grow_right(head, dependents) if dependents[-1] >= end else (end, end, -1)
        if last > end or first < start:
            first, last = self._tidy(first, last, head)
            core = min(core + (self.tags[core : core + 1] == ["''"] and "``" in self.tags[first:core]), last)
        last = max(last, whole)
        if role and determiner == "none" and self.tags[token] == "NNS":
            determiner = "indefinite"
        if kind == "money":
            min_start, end = self._amount(head, first, core)
        own = Mention(first, last, min_start, end, token, kind, determiner, modifier, name, "", role, core)
        return [own] if conjunct < 0 or modifier else [self._coordination(own, conjunct), own]

    def _ticker_end(self, end: int) -> int:
        """A ticker belongs to the name before it, whatever the parse says: `Halvex Plc <HLVX.L>`."""
        marks = self.syntax.forms[end : end + 3]
        return end + 3 if marks[::2] == ["<", ">"] and marks[1].isupper() else end

    def _dependents(self, head: Head) -> list[int]:
        words = range(head.start, head.end)
        return sorted(child for word in words for child in self.children[word] if child not in words)

    def _role(self, relation: str, dependents: list[int]) -> Role:
        predicate = relation == "xcomp"
        for child in dependents:
            if self.relations[child] == "cop":
                predicate = True
            elif self.relations[child] == "case" and self.tags[child] != "POS":
                return "predicate" if self.syntax.lower[child] == "as" and not self.children[child] else ""
        return "predicate" if predicate else ""

    def _grow_left(self, start: int, dependents: list[int]) -> tuple[int, Determiner]:
        first = start
        determiner: Determiner = "none"
        for child in reversed(dependents):
            if child >= start or (relation := self.relations[child]) == "punct":
                continue
            if relation not in _BEFORE and (relation != "advmod" or self.syntax.lower[child] not in _DEGREE_ADVERBS):
                break
            if relation == "compound" and self._is_appointee(child):
                break
            first = self.syntax.start(child) if self.children[child] else child
            if relation == "det":
                determiner = _DETERMINERS.get(self.syntax.lower[child], "quantifier")
            elif relation == "nmod:poss":
                determiner = "possessive"
        return first, determiner

    def _is_appointee(self, token: int) -> bool:
        """In `named Ida Prowse president` the name only looks like a modifier."""
        owner = self.owners[token]
        return bool(owner and owner.type == "person" and self.syntax.lower[owner.start - 1] in _APPOINTING)

    def _grow_right(self, head: Head, dependents: list[int]) -> tuple[int, int, int]:
        """The ends of the core and of the whole phrase, and the last of its later conjuncts or -1."""
        core = last = head.end
        conjunct = -1
        for child in dependents:
            if child < head.end or (relation := self.relations[child]) == "punct":
                continue
            if relation == "conj" and self._is_conjunct(child):
                conjunct = child
            elif relation not in _AFTER or conjunct >= 0 or self._is_predicate(head, child):
                break
            elif not self._is_aside(child, relation):
                if core == last:
                    core = self._core_end(head, child, core)
                last = self.syntax.end(child)
        return core, last, conjunct

    def _is_predicate(self, head: Head, child: int) -> bool:
        """Few phrases narrow a bare name. In a headline an infinitive is the verb: `Halvex to cut jobs`."""
        syntax, relation = self.syntax, self.relations[child]
        opener = syntax.lower[syntax.start(child)]
        if relation not in ("acl", "nmod") or opener in (",", "of", "in", "at", "from"):
            return False
        in_headline = self.relations[head.token] == "root" and syntax.sentences[child] in self.headlines
        return (in_headline and relation == "acl") or (head.kind == "name" and syntax.child(head.token, ("det",)) < 0)

    def _is_conjunct(self, token: int) -> bool:
        parts = (child for child in self.children[token] if child < token)
        return self.tags[token] in _CONJUNCT_TAGS and not any(self.relations[each] in _CLAUSE_PARTS for each in parts)

    def _is_aside(self, token: int, relation: str) -> bool:
        """A citation or a year in brackets, or what follows a colon, is no part of the phrase."""
        opener = self.tags[self.syntax.start(token)]
        return opener == ":" if relation == "appos" else opener == "-LRB-" and relation in ("dep", "nmod:unmarked")

    def _core_end(self, head: Head, child: int, core: int) -> int:
        relation, start = self.relations[child], self.syntax.start(child)
        if start != core:
            return core
        if relation in _SAME_WORD or (relation == "dep" and self.tags[start] == "CD"):
            return self._word_end(child)
        if self.tags[start] == "," and (owner := self.owners[child]):  # Duluth, Minn.
            is_address = owner.type == "place" and (head.type == "place" or relation == "nmod:unmarked")
            return owner.end if is_address and head.kind == "name" and owner.start == start + 1 else core
        is_title = head.kind == "nominal" and self.tags[head.token] == self.tags[child] == "NNP"
        if relation == "nmod" and (self.syntax.lower[start] == "of" or (is_title and self.tags[start] == "IN")):
            return self._word_end(child)
        return core

    def _word_end(self, token: int) -> int:
        if owner := self.owners[token]:
            return owner.end
        parts = [child for child in self.children[token] if child > token and self.relations[child] in _SAME_WORD]
        return (parts[-1] if parts else token) + 1

    def _amount(self, head: Head, first: int, core: int) -> tuple[int, int]:
        start, end = head.start, head.end
        while start > first and self.tags[start - 1] == "CD":
            start -= 1
        while end < core and self.tags[end] == "CD":
            end += 1
        return start, end

    def _coordination(self, first: Mention, conjunct: int) -> Mention:
        core = self._word_end(conjunct)
        head = Head(first.head, "coordination", first.min_start, core, first.min_start)
        start, end = self._tidy(first.start, max(self.syntax.end(conjunct), core), head)
        return first._replace(start=start, end=end, min_end=core, kind="coordination", name=-1, core_end=core)

    def _tidy(self, start: int, end: int, head: Head) -> tuple[int, int]:
        """Drops loose punctuation at the edges, and takes in the rest of a name or of a pair of brackets."""
        tags = self.tags
        while end > head.end and (tags[end - 1] in _SEPARATORS or tags[end - 1] in _CLOSERS):
            end -= 1
        while start < head.start and (tags[start] in _SEPARATORS or self.relations[start] == "case"):
            start += 1
        if owner := self.owners[start]:
            start = min(start, owner.min_start)
        if owner := self.owners[end - 1]:
            end = owner.end
        inside = tags[start:end]
        for opener, closer in _CLOSERS.items():
            if opener in inside or closer in inside:
                unclosed = inside.count(opener) - inside.count(closer)
                if unclosed > 0 and tags[end : end + 1] == [closer]:
                    end += 1
                elif unclosed > 0 and tags[start] == opener and start < head.start:
                    start += 1
                elif unclosed < 0 and tags[end - 1] == closer and end > head.end:
                    end -= 1
        return start, end
