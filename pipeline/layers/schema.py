"""A layer's schema, declared as a `NamedTuple` of its row."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

TEXT = "text"
Row = TypeVar("Row", bound=tuple[Any, ...])


@dataclass(frozen=True)
class Position:
    """Marks an integer column that points at the rows of a layer, or at the code points of `text`."""

    layer: str
    is_end: bool = False
    """The exclusive end of a span, which may lie one past the last row."""
    optional: bool = False
    """-1 stands for none."""


@dataclass(frozen=True)
class Labels:
    """Marks a `str` column that holds only these values. `name` says what they are, as in `a Penn Treebank tag`."""

    name: str
    values: tuple[str, ...]


Char = Annotated[int, Position(TEXT)]
CharEnd = Annotated[int, Position(TEXT, is_end=True)]
Token = Annotated[int, Position("tokens")]
TokenEnd = Annotated[int, Position("tokens", is_end=True)]
TokenOrNone = Annotated[int, Position("tokens", optional=True)]


@dataclass(frozen=True)
class Column:
    type: type
    position: Position | None = None
    choices: tuple[str, ...] = ()
    label_name: str = field(default="", compare=False)

    @classmethod
    def from_hint(cls, hint: Any) -> "Column":
        if get_origin(hint) is Annotated:
            if isinstance(labels := get_args(hint)[1], Labels):
                return cls(str, choices=labels.values, label_name=labels.name)
            return cls(int, position=get_args(hint)[1])
        if get_origin(hint) is Literal:
            return cls(str, choices=get_args(hint))
        if hint not in (int, float, bool, str):
            raise TypeError(f"A column holds int, float, bool, str, a Literal or a position, not {hint}.")
        return cls(hint)


@lru_cache(maxsize=256)  # every link layer has a schema of its own, with the same row
def _columns_of(row: type) -> dict[str, Column]:
    return {name: Column.from_hint(hint) for name, hint in get_type_hints(row, include_extras=True).items()}


@dataclass(frozen=True)
class Schema(Generic[Row]):
    name: str
    row: type[Row]
    per: str | None = None
    """The layer whose rows this one matches one to one, if any."""
    disjoint: bool = False
    """Whether the spans `start` to `end` must be in order and apart."""

    @cached_property
    def columns(self) -> dict[str, Column]:
        return _columns_of(self.row)

    @property
    def points_into(self) -> list[str]:
        """The other layers that its rows are aligned with."""
        targets = [self.per, *(column.position.layer for column in self.columns.values() if column.position)]
        return [name for name in dict.fromkeys(targets) if name and name not in (self.name, TEXT)]

    def is_like(self, other: "Schema[Any]") -> bool:
        """Whether it has the other's alignment and columns, with or without further ones."""
        return self.per == other.per and other.columns.items() <= self.columns.items()

    @property
    def defaults(self) -> dict[str, Any]:
        return getattr(self.row, "_field_defaults", {})
