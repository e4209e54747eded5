"""An annotator in any language: a command that reads and writes JSON Lines, a line for each article."""

import json
import os
import shlex
import shutil
import subprocess
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from pydantic import Field, field_validator

from ..errors import LayerError, UsageError
from ..layers import Annotator, Layer, Schema, Shard, links
from ..layers.code import Code
from ..layers.loading import drop_old_bytecode
from ..results import ArticleResult
from .pipeline_file import Choice, load_pipeline
from .registry import find_annotator
from .scripts import script_code

COMMAND = "command"
_MOST_TIMEOUTS = 3
_ANSWER = 'Print one line for each line read: {"rows": [{"column": value, ...}, ...]}.'


class _AnyRow(NamedTuple):
    """A command takes a layer with whatever columns it has."""


class Command(Annotator):
    folder: ClassVar[Path]

    command: tuple[str, ...] = Field(min_length=1)
    """The program and its arguments. No shell reads them."""
    inputs: tuple[str, ...] = ("tokens",)
    files: tuple[Path, ...] = ()
    """What else the result depends on. The program, and arguments that name files, count by themselves."""
    reuse: bool = False
    """Whether those files are all. For a Python script, whose modules are found, this need not be said."""
    timeout: float = Field(300, gt=0)
    """Seconds for one call, which takes a whole shard."""

    _timeouts_in_a_row: int = 0

    @field_validator("command", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        return split_command(value, on_windows=os.name == "nt") if isinstance(value, str) else value

    def required_inputs(self) -> tuple[Schema[Any], ...]:
        return tuple(Schema(name, _AnyRow) for name in self.inputs)

    def check(self) -> None:
        self._program()

    def causes(self) -> dict[str, Any]:
        named = [self.folder / word for word in self.command[1:] if "\n" not in word and len(word) < 250]
        command = [self.command, self._program(), [path for path in named if path.is_file()]]
        return {"command": command, "inputs": self.inputs, "files": self.files, "modules": self.script}

    def unwatched(self) -> str:
        if self.script or self.reuse:
            return ""
        return "the modules of its command cannot be found; list them in `files` and set `reuse: true`"

    @cached_property
    def script(self) -> Code | None:
        code = script_code(self._program(), self.command[1:], self.folder)
        if code:
            drop_old_bytecode(code.sources)
        return code

    def annotate(self, shard: Shard) -> Layer:
        articles = (ArticleResult("", shard, index) for index in range(len(shard)))
        request = "".join(f"{json.dumps(self._request(article))}\n" for article in articles)
        answers = [line for line in self._call(request.encode(), len(shard)).splitlines() if line.strip()]
        if len(answers) != len(shard):
            raise LayerError("bad-answer", f"The command printed {len(answers)} lines for {len(shard)}.", _ANSWER)
        return Layer.from_rows(self.writes, map(self._rows, answers))

    def _program(self) -> Path:
        name = self.command[0]
        if not (found := shutil.which(self.folder / name if "/" in name or "\\" in name else name)):
            advice = "Give a program on PATH, or the path of an executable file."
            raise UsageError("no-such-command", f"The command '{name}' of '{self.writes.name}' is not found.", advice)
        return Path(found).absolute()

    def _request(self, article: ArticleResult) -> dict[str, Any]:
        date = article.shard.texts[article.index].date
        return {"text": article.text, "date": date, "layers": {name: article.rows(name) for name in self.inputs}}

    def _call(self, request: bytes, articles: int) -> bytes:
        too_slow = LayerError("timeout", f"The command took over {self.timeout:g} seconds.", "Raise its `timeout`.")
        if self._timeouts_in_a_row >= _MOST_TIMEOUTS:  # it hangs on everything, and waiting on each would take days
            raise too_slow
        try:
            arguments = [str(self._program()), *self.command[1:]]
            done = subprocess.run(arguments, input=request, capture_output=True, cwd=self.folder, timeout=self.timeout)
        except subprocess.TimeoutExpired:
            self._timeouts_in_a_row += articles == 1
            raise too_slow from None
        self._timeouts_in_a_row = 0
        if done.returncode:
            last_words = done.stderr.decode(errors="replace").strip()[-300:]
            raise LayerError("crash", f"The command ended with status {done.returncode}: {last_words}", "Mend it.")
        return done.stdout

    def _rows(self, answer: bytes) -> list[tuple[Any, ...]]:
        try:
            return [self.writes.row(**row) for row in json.loads(answer)["rows"]]
        except (ValueError, LookupError, TypeError) as error:
            problem = f"The command's answer {answer[:80].decode(errors='replace')!r} does not fit: {error}."
            raise LayerError("bad-answer", problem, f"{_ANSWER} Columns: {', '.join(self.writes.columns)}.") from None


def split_command(line: str, on_windows: bool) -> list[str]:
    """Into words, as a shell would. On Windows a backslash belongs to a path."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if on_windows:
        words.escape, words.quotes = "", '"'
    return list(words)


def command_annotator(layer: str, choice: Choice) -> type[Annotator]:
    """It writes the schema that the layer has in the built-in pipeline; a layer of another name holds links."""
    built_in = load_pipeline("penn").layers.get(layer) or load_pipeline("neural").layers.get(layer)
    schema = find_annotator(built_in.annotator, Path()).writes if built_in else links(layer)

    class LayerCommand(Command):
        writes = schema
        folder = choice.folders.get("command", Path.cwd())

    return LayerCommand
