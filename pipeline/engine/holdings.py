"""Which files a run folder holds, so that a later run drops none of their articles unasked."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import InputError, UsageError
from ..files import digest_of, write_atomically
from ..formats.archives import STANDARD_INPUT
from ..formats.coref_tags import without_coref
from ..formats.file_names import Claims
from ..formats.folders import InputFile, Inputs
from ..formats.limits import MAX_FILE_BYTES
from ..formats.response import response_name
from ..formats.settings import ReaderSettings
from ..formats.source_file import SourceFile
from ..run_folder import INPUTS_FILE, RESPONSES, read_manifest
from .earlier import Earlier
from .intake import read_files

Mode = Literal["add", "replace"] | None
Globs = tuple[tuple[str, ...], tuple[str, ...]]
_MOST_NAMED = 3
_SAMPLES, _SAMPLE = 64, 2**19
_WAYS_ON = "Give --add to keep them and add the new ones, --replace to drop them, or --out another folder."


class Held(NamedTuple):
    """A line of `inputs.jsonl`."""

    name: str
    paths: tuple[str, ...] = ()
    """Absolute, and from the run folder, which may have been moved along with it. Empty if they are not known."""
    digest: str = ""
    globs: tuple[Globs, ...] = (((), ()),)
    """The `include` and `exclude` of each run that added it. They choose among the files of an archive."""


@dataclass
class Holdings:
    """What the folder will hold after this run, in order."""

    earlier: Earlier
    recorded: bytes
    """The list that this one was made from."""
    skipped: list[str]
    files: list[tuple[Held, Path | None]] = field(default_factory=list)
    """A file without a path is kept from the run's own copy."""
    dropped: list[str] = field(default_factory=list)
    """How many articles go, and why."""

    def is_outdated(self) -> bool:
        return _recorded(self.earlier.run) != self.recorded

    def save(self) -> None:
        lines = "".join(json.dumps(held._asdict()) + "\n" for held, _ in self.files)
        write_atomically(self.earlier.run / INPUTS_FILE, lines.encode(), self.earlier.run)

    def read(
        self, settings: ReaderSettings, on_failure: Callable[[InputFile, InputError], None]
    ) -> Iterator[tuple[InputFile, SourceFile]]:
        for globs, group in groupby(self.files, lambda each: each[1] and each[0].globs):
            if globs:
                files = [InputFile(path, held.name) for held, path in group if path]
                yield from read_files(files, settings, on_failure, _leaving_out(globs), self.skipped)
            else:
                yield from (each for held, _ in group for each in self.earlier.files(held.name, settings, on_failure))


def settle(run: Path, inputs: Inputs, settings: ReaderSettings, mode: Mode) -> Holdings:
    """Raises `UsageError` rather than drop, unasked, an article whose file may still exist."""
    holdings = Holdings(Earlier(run), _recorded(run), inputs.skipped)
    globs = tuple(inputs.include), tuple(inputs.exclude)
    given = {each.name: (_held(each, run, globs), each.path) for each in inputs.files}
    before = _parsed(holdings.recorded) or [Held(name) for name in holdings.earlier.docs]
    successors = _successors(before, given, holdings.earlier, mode)
    if mode == "add":
        _add(holdings, before, given, successors)
        if len(successors) < len(before):
            _check_settings(run, settings)
    else:
        holdings.files = list(given.values())
        _drop(holdings, before, given, successors, mode)
    return holdings


def _successors(
    before: Sequence[Held], given: dict[str, tuple[Held, Path]], earlier: Earlier, mode: Mode
) -> dict[str, str]:
    """For each earlier file that is given again, perhaps edited, moved or copied, its name among the given."""
    by_path = {held.paths[0]: name for name, (held, _) in given.items() if held.paths}
    found = {old.name: by_path[path] for old in before for path in _paths(old, earlier.run) if path in by_path}
    free = given.keys() - found.values()
    by_digest = {given[name][0].digest: name for name in sorted(free)}
    for old in (old for old in before if old.name not in found):
        is_gone = not _existing(old, earlier.run)
        if old.name in free and (_is_copy(old, *given[old.name], earlier) or (is_gone and mode != "add")):
            found[old.name] = old.name
        elif is_gone and old.digest and by_digest.get(old.digest) in free:
            found[old.name] = by_digest[old.digest]
        free.discard(found.get(old.name, ""))
    return found


def _is_copy(old: Held, new: Held, path: Path, earlier: Earlier) -> bool:
    if old.digest or not new.digest:
        return bool(new.digest) and old.digest == new.digest
    # Before there was a list of files. Only a response that carries its tags in place can tell them apart.
    with suppress(OSError):
        first = earlier.record(old.name, next(iter(earlier.docs.get(old.name, ())), "")) or {}
        if "text" not in first and old.name == response_name(old.name):
            texts = (each.read_bytes().decode("latin-1") for each in (earlier.run / RESPONSES / old.name, path))
            return len(set(map(without_coref, texts))) == 1
    return True


def _add(
    holdings: Holdings, before: Sequence[Held], given: dict[str, tuple[Held, Path]], successors: dict[str, str]
) -> None:
    """The earlier files keep their names and their order."""
    run, taken, waiting = holdings.earlier.run, Claims(), dict(given)
    for old in before:
        if successors.get(old.name) in waiting:
            new, path = waiting.pop(successors[old.name])
            globs = tuple(dict.fromkeys(old.globs + new.globs))
            holdings.files.append((new._replace(name=old.name, globs=globs), path))
        elif found := _existing(old, run):
            holdings.files.append((_held(InputFile(found, old.name), run, *old.globs), found))
        elif holdings.earlier.sources(old.name):
            holdings.files.append((old, None))
    for held, _ in holdings.files:
        taken.add(held.name)
    contested = {name for name in waiting if taken.conflicts(name)}
    for name in waiting.keys() - contested:
        taken.add(name)
    for name, (new, path) in waiting.items():
        if name in contested:
            folders = path.absolute().parts[1 : -len(name.split("/"))] if new.paths else ()
            new = new._replace(name=taken.add_with_prefix(folders[-1] if folders else "added", name))
        holdings.files.append((new, path))


def _drop(
    holdings: Holdings,
    before: Sequence[Held],
    given: dict[str, tuple[Held, Path]],
    successors: dict[str, str],
    mode: Mode,
) -> None:
    earlier, run = holdings.earlier, holdings.earlier.run
    present: dict[str, int] = {}
    gone: dict[str, int] = {}
    for old in before:
        if old.name not in successors:
            (gone if old.paths and not _existing(old, run) else present).update(_articles(earlier, old.name))
            continue
        new, path = given[successors[old.name]]
        if not new.paths:
            gone.update(_articles(earlier, old.name))
        elif new.globs != old.globs:
            leaves_out, inside = _leaving_out(new.globs), f"{response_name(old.name)}/"
            for source, count in _articles(earlier, old.name).items():
                if source.startswith(inside) and leaves_out(InputFile(path, new.name), source.removeprefix(inside)):
                    present[source] = count
    if present and mode != "replace":
        is_known = all(old.paths for old in before if old.name in present)
        dropped = _listed(present, "of files that still exist" if is_known else "of files that may still exist")
        raise UsageError("would-drop", f"This would drop from {run} {dropped}.", _WAYS_ON)
    holdings.dropped += [_listed(present, "as --replace asks")] if present else []
    holdings.dropped += [_listed(gone, "of files that are gone")] if gone else []


def _articles(earlier: Earlier, file: str) -> dict[str, int]:
    """By source. A run that was cut short has left responses that no list counts."""
    counts = {source: len(earlier.docs[source]) for source in earlier.sources(file)}
    return counts or ({file: 1} if (earlier.run / RESPONSES / response_name(file)).exists() else {})


def _listed(articles: dict[str, int], why: str) -> str:
    total, names = sum(articles.values()), list(articles)
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return f"{total:,} article{'s' * (total != 1)} {why} ({', '.join(names[:_MOST_NAMED])}{more})"


def _check_settings(run: Path, settings: ReaderSettings) -> None:
    """The kept files are read again, and must read as they did."""
    then = read_manifest(run)["pipeline"]["reader"]
    now = settings.model_dump(mode="json", exclude_defaults=True)
    for name in (*then, "encoding", "format"):
        if then.get(name) != now.get(name):
            problem = f"The articles in {run} were read with reader.{name}={then.get(name) or '(none)'}."
            raise UsageError("other-reader", problem, "Give --add the same setting, or --out another folder.")


def _leaving_out(globs: Sequence[Globs]) -> Callable[[InputFile, str], bool]:
    return lambda archive, member: all(Inputs([], [], *each).leaves_out(archive, member) for each in globs)


def _held(file: InputFile, run: Path, *globs: Globs) -> Held:
    if file.path == STANDARD_INPUT:
        return Held(file.name, globs=globs)
    paths, digest = [os.path.realpath(file.path)], ""
    with suppress(ValueError):  # on Windows, another drive
        paths.append(os.path.relpath(paths[0], run))
    with suppress(OSError):
        if file.path.is_file():
            digest = _digest(file.path)
    return Held(file.name, tuple(paths), digest, globs)


def _digest(path: Path) -> str:
    """Enough to know a file again. A huge one is sampled, so that its first shard need not wait."""
    size = path.stat().st_size
    if size <= MAX_FILE_BYTES:
        return digest_of(path)
    with path.open("rb", buffering=0) as content:
        digest = hashlib.sha256(str(size).encode())
        for offset in range(size - _SAMPLE, -_SAMPLE, -(size // _SAMPLES)):
            content.seek(max(offset, 0))
            digest.update(content.read(_SAMPLE))
    return digest.hexdigest()[:32]


def _paths(held: Held, run: Path) -> list[str]:
    return [os.path.normpath(run / path) for path in reversed(held.paths)]


def _existing(held: Held, run: Path) -> Path | None:
    return next((Path(path) for path in reversed(_paths(held, run)) if os.path.lexists(path)), None)


def _recorded(run: Path) -> bytes:
    return (run / INPUTS_FILE).read_bytes() if (run / INPUTS_FILE).is_file() else b""


def _parsed(recorded: bytes) -> list[Held]:
    """Empty if the list is damaged: then the folder counts as one that has none."""
    with suppress(ValueError, LookupError, TypeError):
        return [
            Held(name, tuple(paths), digest, tuple((tuple(include), tuple(exclude)) for include, exclude in globs))
            for name, paths, digest, globs in map(itemgetter(*Held._fields), map(json.loads, recorded.splitlines()))
        ]
    return []
