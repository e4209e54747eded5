"""Numbers an article's speakers."""

from ...common.schemas.entities import Name
from ...common.vocabulary.gazetteers import honorific_sex
from .page import Page


class Voices:
    """One number for the forms of one name, or for one description. Whom a pronoun means is for the resolver."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._count = 0
        self._by_key: dict[str, int] = {}
        self._by_name_part: dict[str, list[tuple[int, str, frozenset[str]]]] = {}

    def new(self) -> int:
        self._count += 1
        return self._count - 1

    def called(self, key: str) -> int:
        if key not in self._by_key:
            self._by_key[key] = self.new()
        return self._by_key[key]

    def of(self, head: int) -> int:
        page = self._page
        if name := page.name_at(head):
            return (
                self._of_person(name) if name.type == "person" else self.called(page.text(name.start, name.end).lower())
            )
        if page.tags[head] == "PRP":
            return self.called("the writer") if page.forms[head] == "I" else self.new()
        start = head
        while start and page.heads[start - 1] >= start and page.heads[start - 1] <= head:
            start -= 1
        words = page.text(start, head + 1).lower().split()
        if words[0] in ("a", "an", "one", "another"):  # someone new, whom `the dealer` will mean from now on
            self._by_key[f"the {words[-1]}"] = self.new()
            return self._count - 1
        return self.called(" ".join(words))

    def _of_person(self, name: Name) -> int:
        """The latest voice whose name holds this one, or is held in it. Mr. Adler is not Mrs. Adler."""
        forms = self._page.forms
        words = frozenset(word.lower() for word in forms[name.start : name.end] if len(word.rstrip(".")) > 1)
        sex = honorific_sex(forms[name.title_start : name.start])
        namesakes = (each for word in sorted(words) for each in self._by_name_part.get(word, [])[-8:])
        matches = [
            (voice, other_sex, other)
            for voice, other_sex, other in namesakes
            if (words <= other or other <= words) and (sex == other_sex or not sex or not other_sex)
        ]
        voice, other_sex, other = max(matches, key=lambda each: each[0]) if matches else (self.new(), "", words)
        for word in words | other:
            others = [each for each in self._by_name_part.get(word, [])[-8:] if each[0] != voice]
            self._by_name_part[word] = [*others, (voice, sex or other_sex, words | other)]
        return voice
