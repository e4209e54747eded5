"""Reads a pipeline file and the settings that amend it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from ..errors import UsageError, choices_advice
from ..formats.settings import ReaderSettings
from ..shipped import resource

BUILT_IN = resource("pipelines")
NO_ANNOTATOR = "none"
Settings = Iterable[str] | Mapping[str, Any]
"""Strings as `--set` takes them; or each target with its value, or each layer with a mapping of its options."""


class Choice(BaseModel):
    """The annotator chosen for one layer."""

    annotator: str
    options: dict[str, Any] = {}
    folders: dict[str, Path] = {}
    """For `annotator` and each option, the folder that a relative path in it starts from."""


class Pipeline(BaseModel):
    """What the user asked for, as data that can be sent to a worker."""

    reader: ReaderSettings = ReaderSettings()
    layers: dict[str, Choice] = {}
    scheme: str | None = None
    """Given to every annotator that has a setting of this name, unless its own options set it."""


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    extends: str | None = None
    scheme: str | None = None
    reader: dict[str, Any] = {}
    layers: dict[str, str | dict[str, Any]] = {}


def load_pipeline(name: str | Path = "default", settings: Settings = (), scheme: str | None = None) -> Pipeline:
    """A built-in pipeline or a YAML file, amended by settings of the form `LAYER=ANNOTATOR` or `LAYER.option=VALUE`."""
    pipeline = _load(_locate(str(name), Path.cwd()), ())
    pipeline.scheme = scheme or pipeline.scheme
    # Choosing an annotator clears its layer's options, so all choices go first.
    for layer, option, value in sorted(_amendments(settings), key=lambda each: each[1] != "annotator"):
        _amend(pipeline, layer, {option: value}, Path.cwd(), "--set")
    return pipeline


def each_of(strings: str | Iterable[str]) -> list[str]:
    """One string stands for a list of one, not for its letters."""
    return [strings] if isinstance(strings, str) else list(strings)


def invalid(where: str, error: ValidationError, model: type[BaseModel]) -> UsageError:
    """Pydantic's first complaint, with the settings that exist."""
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"]))
    known = f"Its settings are: {', '.join(model.model_fields)}." if model.model_fields else "It has no settings."
    if first["type"] == "extra_forbidden":
        return UsageError("unknown-setting", f"{where} has no setting '{field}'.", known)
    given = "" if first["type"] == "missing" else f" = {first['input']!r}"
    return UsageError("bad-setting", f"{where}: {field}{given}: {first['msg']}.", known)


@cache
def built_in_pipelines() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN.glob("*.yaml"))}


def _locate(name: str, folder: Path) -> Path:
    built_in = built_in_pipelines()
    if name in built_in:
        return built_in[name]
    if not (folder / name).is_file():
        advice = choices_advice(name, [*built_in, "the path of a YAML file"])
        raise UsageError("unknown-pipeline", f"There is no pipeline '{name}'.", advice)
    return (folder / name).resolve()


def _load(path: Path, extending: tuple[Path, ...]) -> Pipeline:
    if path in extending:
        raise UsageError("bad-pipeline", f"{path} extends itself.", "Name another pipeline in `extends`.")
    try:
        file = _parsed(path.read_bytes())
    except yaml.YAMLError as error:
        problem = f"{path} is not valid YAML: {' '.join(str(error).split())}."
        raise UsageError("bad-pipeline", problem, "Mend it, and save it as UTF-8.") from error
    except ValidationError as error:
        raise invalid(str(path), error, _File) from error
    base = file.extends or (None if "chains" in file.layers else "default")
    pipeline = _load(_locate(base, path.parent), (*extending, path)) if base else Pipeline()
    pipeline.scheme = file.scheme or pipeline.scheme
    for layer, entry in {**file.layers, "reader": file.reader}.items():
        _amend(pipeline, layer, {"annotator": entry} if isinstance(entry, str) else entry, path.parent, str(path))
    return pipeline


@lru_cache(maxsize=16)  # `resolve` loads its pipeline at every call
def _parsed(content: bytes) -> _File:
    return _File.model_validate(yaml.safe_load(content) or {})


def _amendments(settings: Settings) -> Iterator[tuple[str, str, Any]]:
    if not isinstance(settings, Mapping):
        yield from map(_parse_setting, each_of(settings))
        return
    for target, value in settings.items():
        layer, _, option = str(target).partition(".")
        entry = value if isinstance(value, Mapping) and not option else {option or "annotator": value}
        yield from ((layer, name, str(each) if isinstance(each, Path) else each) for name, each in entry.items())


def _parse_setting(setting: str) -> tuple[str, str, Any]:
    target, _, value = setting.partition("=")
    layer, _, option = target.strip().partition(".")
    if not layer or not value:
        raise UsageError("bad-setting", f"'{setting}' is no setting.", "Write LAYER=ANNOTATOR or LAYER.option=VALUE.")
    try:
        # Pydantic reads numbers and booleans from text, so only lists and mappings need YAML.
        return layer, option or "annotator", yaml.safe_load(value) if value[0] in "[{" else value
    except yaml.YAMLError as error:
        raise UsageError("bad-setting", f"'{value}' is no list or mapping.", "Write [a, b] or {a: b}.") from error


def _amend(pipeline: Pipeline, layer: str, entry: dict[str, Any], folder: Path, where: str) -> None:
    if layer == "reader":
        try:
            pipeline.reader = ReaderSettings.model_validate(pipeline.reader.model_dump(exclude_unset=True) | entry)
        except ValidationError as error:
            raise invalid(f"The reader in {where}", error, ReaderSettings) from error
        return
    options = dict(entry)
    chosen = pipeline.layers.get(layer)
    annotator = options.pop("annotator", None)
    if annotator is not None and (chosen is None or chosen.annotator != annotator):
        chosen = pipeline.layers[layer] = Choice(annotator=str(annotator))
    if chosen is None:
        if having := [name for name, path in built_in_pipelines().items() if layer in _load(path, ()).layers]:
            advice = f"Choose a --pipeline that has it: {' or '.join(having)}."
        else:
            advice = choices_advice(layer, [*pipeline.layers, "reader"])
        raise UsageError("unknown-layer", f"{where} sets an option of '{layer}', which is no layer.", advice)
    chosen.options |= options
    chosen.folders |= dict.fromkeys(entry, folder)
