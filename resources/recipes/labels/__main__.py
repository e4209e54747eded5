"""The labeller's commands: `python -m mucoref.resources.recipes.labels --help`."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import click

from ....pipeline.cli.main import Commands
from ....pipeline.errors import InputError, UsageError
from ....pipeline.formats.decoding import decode
from . import checks
from .inline import read_marked
from .record import Reading, Refusal
from .standoff import numbered, read_chains
from .store import LABELS, load, save
from .texts import texts_of


@click.group(cls=Commands)
def main() -> None:
    """Label coreference, as docs/labelling.md says."""


@main.command()
@click.argument("source")
@click.argument("docs", nargs=-1)
def show(source: str, docs: tuple[str, ...]) -> None:
    """Print the texts DOCS of SOURCE, such as raw/wikinews-business.jsonl.xz, with numbered sentences."""
    for doc in docs:
        if doc not in texts_of(source):
            raise UsageError(
                "unknown-text", f"{source} has no text '{doc}'.", "Name a corpus or a folder, and its texts."
            )
        click.echo(f"@@ {doc}\n{numbered(texts_of(source)[doc])}")


@main.command()
@click.argument("answers", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--source", help="The file whose texts the chains are for. Without it, ANSWERS holds written texts.")
def take(answers: Path, source: str | None) -> None:
    """Turn the chains in ANSWERS into offsets, in a .jsonl file beside it, and list the pronouns left over."""
    records, refused = [], 0
    for doc, body in _texts_in(answers).items():
        if body.strip() == "skip":
            continue
        try:
            reading = _read(doc, body, source)
            records.append(reading.record(doc, source))
        except Refusal as refusal:
            refused += 1
            click.echo(f"REFUSED {doc}\n{refusal}")
            continue
        if left := reading.pronouns_left():
            click.echo(f"left over in {doc}: " + "; ".join(reading.quoted((start, end + 18)) for start, end in left))
    answers.with_suffix(".jsonl").write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    click.echo(f"Took {len(records)} texts, {sum(record['words'] for record in records)} words. Refused {refused}.")
    sys.exit(bool(refused))


@main.command()
@click.argument("taken", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", default=LABELS, type=click.Path(file_okay=False, path_type=Path), help="The folder of labels.")
def pack(taken: tuple[Path, ...], out: Path) -> None:
    """Add the files that `take` wrote to the labels. A text that is there already is replaced."""
    save([*load(out), *(json.loads(line) for path in taken for line in path.read_text("utf-8").splitlines())], out)


@main.command()
@click.option("--pipeline", default="default", help="The one whose model is asked.")
def doubts(pipeline: str) -> None:
    """List the labels that a model is sure are wrong, to be read again."""
    for line in checks.doubts(load(), pipeline):
        click.echo(line)


def _texts_in(answers: Path) -> dict[str, str]:
    content = re.sub(r"\r\n?", "\n", decode(answers.read_bytes(), None).text)
    before, *parts = re.split(r"^@@[ \t]*(\S+).*\n?", content, flags=re.MULTILINE)
    if before.strip() or not parts:
        raise InputError(
            "no-heading", f"{answers} does not start with a text's name.", "Put `@@ NAME` above each text."
        )
    [(doc, count)] = Counter(parts[::2]).most_common(1)
    if count > 1:
        raise InputError("repeated-name", f"{answers} has {count} texts named '{doc}'.", "Give each its own name.")
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _read(doc: str, body: str, source: str | None) -> Reading:
    if not source:
        return read_marked(body.strip("\n") + "\n")
    if doc not in texts_of(source):
        raise Refusal(f"{source} has no such text")
    return read_chains(texts_of(source)[doc], body.splitlines())


if __name__ == "__main__":
    main()
