"""From the paths that a user gives to the files that are read, and the name of each."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..errors import UsageError
from .archives import STANDARD_INPUT
from .file_names import Claims, folders_of

# `LICENSE-MIT` is no article, but `license-plates.txt` is one.
_NOT_AN_ARTICLE = re.compile(
    r"\..*|(?:README|LICEN[SC]E)(?![A-Za-z]).*|(?i:(?:readme|licen[sc]es?)(?:[.*].*)?|.*\.(?:dtd|ann)|annotation\.conf)"
    r"|~\$.*|(?i:thumbs\.db|desktop\.ini)|.*:Zone\.Identifier|_SUCCESS"  # What Office, Windows and Spark leave behind.
)


class InputFile(NamedTuple):
    path: Path
    name: str
    """Its path below the folder that was given, or its own name if it was given outright."""


class Inputs(NamedTuple):
    files: list[InputFile]
    """A dangling link or a locked folder is among them, so that `read_file` makes it a named failure."""
    skipped: list[str]
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()

    def leaves_out(self, archive: InputFile, member: str) -> bool:
        """An archive is searched like a folder. One that `include` names is wanted whole."""
        if any(
            PurePosixPath(folder).name.startswith((".", "__MACOSX")) or _matches(folder, self.exclude)
            for folder in folders_of(member)
        ):
            return True
        include = () if _matches(archive.name, self.include) else self.include
        return _matches(member, self.exclude) or _is_unwanted(member, include)


def find_inputs(
    paths: Iterable[str | Path],
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    is_run_folder: Callable[[Path], bool] = lambda folder: False,
) -> Inputs:
    """The files in the order given, and within a folder in order of name. A file that is reached twice is read once."""
    search = _Search(include, exclude, is_run_folder)
    found: list[tuple[Path, InputFile]] = []
    for path in map(Path, paths):
        if path != STANDARD_INPUT and not os.path.lexists(path):
            raise UsageError("no-such-input", f"The input {path} does not exist.", "Check its spelling.")
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where it may not look.
            found += ((path, file) for file in search.walk(path))
        elif search.is_new(path):
            found.append((path.parent, InputFile(path, "stdin" if path == STANDARD_INPUT else path.name)))
    read = {file.path.absolute() for _, file in found}
    skipped = [name for path, name in search.skipped if path.absolute() not in read]
    return Inputs(_without_collisions(found), skipped, include, exclude)


@dataclass
class _Search:
    include: Sequence[str]
    exclude: Sequence[str]
    is_run_folder: Callable[[Path], bool]
    seen: set[str] = field(default_factory=set)
    skipped: list[InputFile] = field(default_factory=list)

    def is_new(self, path: Path) -> bool:
        real = os.path.realpath(path)
        is_new = real not in self.seen
        self.seen.add(real)
        return is_new

    def walk(self, root: Path) -> Iterator[InputFile]:
        pending = [InputFile(root, "")]
        while pending:
            path, name = entry = pending.pop()
            try:
                is_folder = path.is_dir()
                if name and self._is_left_out(entry, is_folder):
                    self.skipped.append(InputFile(path, name + "/" * is_folder))
                elif not self.is_new(path):
                    self.skipped += [entry] if name else []
                elif not is_folder:
                    yield entry
                else:
                    children = sorted((child.name for child in path.iterdir()), reverse=True)
                    pending += (InputFile(path / child, f"{name}/{child}".lstrip("/")) for child in children)
            except OSError:
                yield InputFile(path, name or path.name)

    def _is_left_out(self, entry: InputFile, is_folder: bool) -> bool:
        path, name = entry
        if _matches(name, self.exclude):
            return True
        if is_folder:
            leads_upward = path.is_symlink() and path.resolve() in path.parent.resolve().parents
            return path.name.startswith(".") or leads_upward or self.is_run_folder(path)
        return (path.exists() and not path.is_file()) or _is_unwanted(name, self.include)


def _is_unwanted(name: str, include: Sequence[str]) -> bool:
    if include and not _matches(name, include):
        return True
    # `--include '*.txt'` does not ask for README.txt, but `--include 'README*'` does.
    asked_for = (glob.rpartition("/")[2] for glob in include if _matches(name, [glob]))
    return bool(_NOT_AN_ARTICLE.fullmatch(name.rpartition("/")[2])) and not any(
        map(_NOT_AN_ARTICLE.fullmatch, asked_for)
    )


def _matches(name: str, globs: Sequence[str]) -> bool:
    """Whether a glob fits the path below the input folder, or its last part."""
    last = name.rpartition("/")[2]
    trimmed = (glob.removeprefix("./").removeprefix("**/").rstrip("/") for glob in globs)
    return any(fnmatchcase(name, glob) or fnmatchcase(last, glob) for glob in trimmed)


def _without_collisions(found: Sequence[tuple[Path, InputFile]]) -> list[InputFile]:
    """Puts the name of its input folder, numbered if need be, before each name that another input also needs."""
    everything = Claims()
    for _, file in found:
        everything.add(file.name)
    collides = [everything.conflicts(file.name) > 1 for _, file in found]
    taken = Claims()
    for (_, file), is_contested in zip(found, collides, strict=True):
        if not is_contested:
            taken.add(file.name)
    files = []
    for (folder, file), is_contested in zip(found, collides, strict=True):
        if is_contested:
            file = InputFile(file.path, taken.add_with_prefix(folder.resolve().name or "root", file.name))
        files.append(file)
    return files
