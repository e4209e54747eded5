"""What a user can tell the reader: the `reader` section of a pipeline file."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints, field_validator

from ..layers.text import Zone

ElementName = Annotated[
    str, StringConstraints(strip_whitespace=True, to_upper=True, pattern=r"^\s*[A-Za-z_][\w:.-]*\s*$")
]


class ReaderSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: str | None = None
    """Overrides what a file's name and content say."""
    encoding: str | None = None
    """Overrides what a file states, and the choice among UTF-8, UTF-16 and Windows-1252."""
    article: ElementName | None = None
    """The element that holds one article."""
    identifier: ElementName | None = None
    """The element, the attribute of the article's element, or the `meta` name that identifies an article."""
    date: ElementName | None = None
    """Likewise, for the article's date."""
    zones: dict[ElementName, Zone] = {}
    """The elements to annotate, in place of the known ones. A plain list means that all are `body`."""
    text: str | None = None
    """In records, the field with the text. There `identifier` and `date` name fields too."""
    headline: str | None = None
    """In records, a field to put before the text as its headline."""

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            "<".encode(name or "utf_8")
        except (LookupError, ValueError):
            raise ValueError(f"{name!r} is not a text encoding; try utf-8, utf-16, cp1252 or latin-1") from None
        return name

    @field_validator("zones", mode="before")
    @classmethod
    def _list_means_body(cls, zones: object) -> object:
        names = zones.split(",") if isinstance(zones, str) else zones
        is_list = isinstance(names, list | tuple) and all(isinstance(name, str) for name in names)
        return dict.fromkeys(names, "body") if is_list else zones  # type: ignore[call-overload]
