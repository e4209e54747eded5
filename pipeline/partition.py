"""Disjoint sets that some pairs may never share."""

from collections.abc import Iterable


class Partition:
    """Members are numbers. One that was never joined to another is a set by itself."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}
        self._barred: dict[int, set[int]] = {}

    def find(self, member: int) -> int:
        parents = self._parents
        root = member
        while root in parents:
            root = parents[root]
        while member != root:
            parents[member], member = root, parents[member]
        return root

    def numbered(self, members: Iterable[int]) -> list[int]:
        """Each member's set, numbered from 0 in order of appearance."""
        numbers: dict[int, int] = {}
        return [numbers.setdefault(self.find(member), len(numbers)) for member in members]

    def separate(self, one: int, other: int) -> None:
        """Keeps the two sets apart from now on, whatever joins either of them."""
        one, other = self.find(one), self.find(other)
        if one != other:
            self._barred.setdefault(one, set()).add(other)
            self._barred.setdefault(other, set()).add(one)

    def are_apart(self, one: int, other: int) -> bool:
        return self.find(other) in self._barred.get(self.find(one), ())

    def join(self, one: int, other: int) -> bool:
        """Whether the two are now in one set."""
        one, other = self.find(one), self.find(other)
        if one == other:
            return True
        if one in self._barred:
            if other in self._barred[one]:
                return False
            if len(self._barred[one]) > len(self._barred.get(other, ())):
                one, other = other, one
            for third in self._barred.pop(one, ()):
                self._barred[third].remove(one)
                self._barred[third].add(other)
                self._barred.setdefault(other, set()).add(third)
        self._parents[one] = other
        return True
