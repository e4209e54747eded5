"""Reading an input, whatever its format, into articles."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..errors import InputError, MucorefError
from .archives import Unpacker, Unreadable
from .characters import without_surrogates
from .extracted import Extracted, noting_absent_mentions
from .inputs import Input
from .naming import at
from .settings import ReaderSettings
from .source_file import SourceArticle, SourceFile
from .table import Format, in_place_format, input_format

logger = logging.getLogger(__name__)
READER_FAILED = "reader-failed"
PART_CHARACTERS = 200_000
MOST_FAILURES = 1_000
"""Of one file. The rest are counted."""
_LEAST_WEIGHT = 200
_PARTS_AWAITING_A_MENTION = 10
_DEFAULTS = ReaderSettings()


def read_parts(path: Path, name: str, unpacker: Unpacker) -> Iterator[SourceFile | Unreadable]:
    """The file, or each file of an archive; one with many records comes in parts. Every error names its file."""
    done = 0.0
    for each in _read_all(unpacker.open(path, name)):
        if isinstance(each, SourceFile):
            progress = max(unpacker.progress, done)
            each, done = replace(each, share=progress - done), progress
        yield each


def read_file(path: Path, name: str, settings: ReaderSettings = _DEFAULTS) -> SourceFile:
    """One file whole, from disk or from standard input. Raises `InputError` if all of it is unreadable."""
    return joined(name, _read_all(Unpacker(settings).open(path, name)))


def read_response(path: Path, name: str, encoding: str | None, settings: ReaderSettings) -> SourceFile:
    """A response that carries its tags in place, whatever its name says."""
    in_place = {"encoding": encoding, "format": settings.format or in_place_format(path.suffix)}
    return read_file(path, name, settings.model_copy(update=in_place))


def read_source(data: bytes, name: str, settings: ReaderSettings = _DEFAULTS) -> SourceFile:
    """As `read_file`, from memory."""
    return joined(name, _read_all(Unpacker(settings).open(data, name)))


def joined(name: str, parts: Iterable[SourceFile | Unreadable]) -> SourceFile:
    files: list[SourceFile] = []
    for part in parts:
        if isinstance(part, Unreadable):
            raise part.error
        files.append(part)
    if {file.name for file in files} != {name}:
        raise InputError("archive", f"{name} is an archive, where one file is needed.", "Unpack it.")
    articles = [article for file in files for article in file.articles]
    return replace(files[-1], articles=articles, failures=[failure for file in files for failure in file.failures])


def read_as(format: Format, source: Input) -> Iterator[SourceFile]:
    with naming_errors(source):
        parts = [format.read_in_place(source)] if format.read_in_place else _extracted_parts(format, source)
        for part in parts:
            if part.is_last and source.cut_off and not part.failures:
                part.failures.append(at(source.name, source.cut_off))
            yield replace(part, is_guess=source.is_guess)


@contextmanager
def naming_errors(source: Input) -> Iterator[None]:
    """A fault in a reader or its library costs one file, like a fault in the file."""
    try:
        yield
    except InputError as error:
        raise _named(source, error) from None
    except MucorefError:
        raise
    except Exception as error:
        logger.debug("Reading %s failed.", source.name, exc_info=True)
        problem = f"It cannot be read ({type(error).__name__}: {error})."
        raise _named(source, InputError(READER_FAILED, problem, "Save it again, or in another format.")) from None


def _read_all(sources: Iterable[Input | Unreadable]) -> Iterator[SourceFile | Unreadable]:
    for source in sources:
        if isinstance(source, Unreadable):
            yield source
            continue
        try:
            with naming_errors(source):
                yield from read_as(input_format(source), source)
        except InputError as error:
            yield Unreadable(source.name, error)


def _extracted_parts(format: Format, source: Input) -> Iterator[SourceFile]:
    """Only the last part may be empty, and then it is the only one."""
    found: list[Extracted] = []
    failures: list[InputError] = []
    size = failed = 0
    is_marked = is_tokenized = False

    def part(is_last: bool) -> SourceFile:
        texts = found if is_marked else noting_absent_mentions(found)
        articles = [SourceArticle(without_surrogates(doc) or source.stem, 0, text) for doc, text in texts]
        return SourceFile(source.name, articles, failures, source.encoding, False, is_extracted=True, is_last=is_last)

    for each in _until_broken(format, source):
        if isinstance(each, InputError):
            failed += 1
            failures += [_named(source, each)] if failed <= MOST_FAILURES else []
            continue
        if size >= PART_CHARACTERS * (_PARTS_AWAITING_A_MENTION if is_tokenized and not is_marked else 1):
            yield part(is_last=False)
            found, failures, size = [], [], 0
        found.append(each)
        size += max(len(each.text.source), _LEAST_WEIGHT)
        if each.text.given:
            is_tokenized, is_marked = True, is_marked or bool(each.text.given.mentions)
    if failed > MOST_FAILURES:
        problem = f"{source.name}: {failed - MOST_FAILURES:,} more records cannot be read."
        failures.append(InputError("more-failures", problem, "Mend those that are named, and run again."))
    yield part(is_last=True)


def _until_broken(format: Format, source: Input) -> Iterator[Extracted | InputError]:
    """What was read before the file broke is kept."""
    assert format.extract
    has_begun = False
    try:
        with naming_errors(source):
            for each in format.extract(source):
                has_begun = True
                yield each
    except InputError as error:
        if not has_begun:
            raise
        yield error


def _named(source: Input, error: InputError) -> InputError:
    name = without_surrogates(source.name)
    return error if error.problem.startswith((f"{name}:", f"{name},")) else at(source.name, error)
