"""Mail, as one message or as an mbox of many: the subject, the sender and the decoded body."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from ...errors import InputError
from ..characters import with_line_feeds
from ..decoding import decode, marked_encoding
from ..extracted import Extracted, spoken_article
from ..inputs import Input
from ..limits import MAX_FILE_BYTES, check_file_size
from ..naming import at
from .html_text import blocks_of, parsed

if TYPE_CHECKING:
    from email.message import Message

_HEADERS = re.compile(r"\s*+(?:[!-9;-~]++:[^\r\n]*+(?:\r\n?|\n)(?:[ \t][^\r\n]*+(?:\r\n?|\n))*+){2,}+")
_SENDER = re.compile(r"(?:\A|[\r\n])from:", re.IGNORECASE)
_MADE_BY_A_MAILER = re.compile(
    r"(?:\A|[\r\n])(?:mime-version|content-type|message-id|received|return-path):", re.IGNORECASE
)
_ENVELOPE = r"From \S+ +\S.*\d\d:\d\d.*"
_MBOX = re.compile(rf"\s*+{_ENVELOPE}[\r\n]++[!-9;-~]++:")
_SEPARATOR = re.compile(_ENVELOPE.encode())
_ESCAPED_FROM = re.compile(rb">+From ")
_BLANK_START = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*+")
_LONGEST_HEADER = 2000
_SURNAME_FIRST = re.compile(r"([^\s,]+), ([A-Z][a-z]+(?: [A-Z][a-z]*\.?)?)")


def is_message(source: Input) -> bool:
    """A text that only starts with `From:` and `To:`, as a memo does, stays plain text."""
    headers = _HEADERS.match(source.opening)
    is_raw = headers and _SENDER.search(headers[0]) and _MADE_BY_A_MAILER.search(headers[0])
    return source.is_named(".eml") or bool(is_raw and "</COREF>" not in source.opening)


def is_mailbox(source: Input) -> bool:
    return bool(_MBOX.match(source.opening)) or source.is_named(".mbox")


def message_articles(source: Input) -> Iterator[Extracted]:
    yield _article(source.text.encode(errors="surrogateescape") if _is_wide(source) else source.data, source)


def _is_wide(source: Input) -> bool:
    """Whether an editor has saved it in UTF-16, in which no mail is sent."""
    return marked_encoding(source.head) not in (None, "utf-8")


def mailbox_articles(source: Input) -> Iterator[Extracted | InputError]:
    for line, data in _messages(source):
        try:
            check_file_size(len(data))
            yield _article(data, source)
        except InputError as error:
            yield at(f"{source.name}, line {line}", error)


def _messages(source: Input) -> Iterator[tuple[int, bytes]]:
    """`mailbox` would need a file on disk, and read all of it before the first message."""
    message, first = bytearray(), 1
    for number, line in enumerate(_byte_lines(source), 1):
        if _SEPARATOR.match(_BLANK_START.sub(b"", line) if number == 1 else line):
            if message.strip():
                yield first, bytes(message)
            message, first = bytearray(), number
        elif len(message) <= MAX_FILE_BYTES:
            message += line[1:] if _ESCAPED_FROM.match(line) else line
    if message.strip():
        yield first, bytes(message)


def _byte_lines(source: Input) -> Iterator[bytes]:
    if _is_wide(source):
        return (line.encode(errors="replace") for line in source.lines())
    blocks = iter(lambda: source.stream.read(2**16) + source.stream.readline(2**20), b"")
    return (line for block in blocks for line in block.splitlines(keepends=True))


def _article(data: bytes, source: Input) -> Extracted:
    from email import (  # Slow to import. Its older policy reads ten times as fast as the newer.
        message_from_bytes,
        utils,
    )

    try:
        message = message_from_bytes(_tidied(data))
        body = "\n\n".join(_texts(message, source))
    except RecursionError:
        raise InputError("nested-too-deep", "The message's parts are nested too deep.", "Save its text.") from None
    if (
        not body.strip()
        and message.is_multipart()
        and not any(each.get_content_maintype() == "text" for each in message.walk())
    ):
        raise InputError("no-text", "The message has attachments but no text.", "Save them as files, and read those.")
    name, address = _sender(_header(message, "From", source))
    date = ""
    with suppress(ValueError, OverflowError):
        date = utils.parsedate_to_datetime(_header(message, "Date", source)).date().isoformat()
    article = spoken_article([(name or address, body.strip("\n"))], _header(message, "Subject", source), date)
    return Extracted(_header(message, "Message-ID", source).strip("<>"), article)


def _tidied(data: bytes) -> bytes:
    """Editors and gateways pad lines, which hides the end of the headers and the soft line ends of quoted-printable."""
    lines = _BLANK_START.sub(b"", data).splitlines()
    return b"\n".join([*(lines if b"delsp=" in data.lower() else map(bytes.rstrip, lines)), b""])


def _sender(header: str) -> tuple[str, str]:
    name, bracket, address = header.rpartition("<")
    if not bracket:
        address, _, name = header.removesuffix(")").partition("(")
    name = name.strip("\"' ")
    return " ".join(reversed(turned.groups())) if (turned := _SURNAME_FIRST.fullmatch(name)) else name, address.strip(
        "> "
    )


def _texts(part: "Message", source: Input) -> Iterator[str]:
    """What a mail program shows: of alternatives the plain one, and no attachment."""
    if part.get_content_disposition() == "attachment":
        return
    kind = part.get_content_type()
    children: list[Message] = part.get_payload() if part.is_multipart() else []  # type: ignore[assignment]
    if kind == "multipart/alternative" and children:
        ordered = sorted(children, key=lambda child: child.get_content_type() != "text/plain")
        yield next(filter(str.strip, ("\n\n".join(_texts(child, source)) for child in ordered)), "")
    elif kind == "message/rfc822":
        for child in children:
            name, address = _sender(_header(child, "From", source))
            lines = "\n\n".join(_texts(child, source)).split("\n")
            yield "\n".join([f"{name or address} wrote:", *(f"> {line}" for line in lines)])
    elif children:
        yield from (text for child in children for text in _texts(child, source))
    elif kind in ("text/plain", "text/html") or kind.startswith("multipart/"):
        payload: bytes = part.get_payload(decode=True) or b""  # type: ignore[assignment]
        text = with_line_feeds(_decoded(payload, part.get_content_charset(), source))
        if kind == "text/html":
            text = "\n\n".join(
                "\n".join("> " * block.depth + line for line in block.text.split("\n"))
                for block in blocks_of(parsed(text))
            )
        elif str(part.get_param("delsp")).lower() == "yes":
            text = text.replace(" \n", "")
        yield text


def _header(message: "Message", name: str, source: Input) -> str:
    from email.errors import HeaderParseError
    from email.header import decode_header

    value = message.get(name, "")
    value = value[:_LONGEST_HEADER] if isinstance(value, str) else value  # Decoding takes quadratic time.
    with suppress(HeaderParseError):
        parts = decode_header(value)
        value = "".join(part if isinstance(part, str) else _decoded(part, charset, source) for part, charset in parts)
    return " ".join(str(value).split())


def _decoded(data: bytes, charset: str | None, source: Input) -> str:
    if charset and charset.startswith(("iso-2022", "utf-7")) and data.isascii():  # These spell other letters in ASCII.
        with suppress(LookupError):
            return data.decode(charset, "replace")
    return data.decode() if data.isascii() else source.noting(decode(data, source.settings.encoding, charset)).text
