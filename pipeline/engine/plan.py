"""Turns a pipeline into checked steps, in an order in which they can run."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic import ValidationError

from ..errors import UsageError, choices_advice
from ..layers import CHAINS, TOKENS, Annotator, Schema, links
from ..layers.code import is_own
from ..layers.fingerprint import annotator_causes, fingerprint
from ..layers.loading import loaded_code, why_unwatched
from ..layers.schema import TEXT
from ..layers.trainable import Trainable
from ..trained_on import trained_on
from .command import COMMAND, command_annotator
from .pipeline_file import NO_ANNOTATOR, Choice, Pipeline, invalid
from .registry import find_annotator


@dataclass(frozen=True)
class Step:
    layer: str
    annotator_name: str
    annotator: Annotator
    required: tuple[str, ...]
    optional: tuple[str, ...]

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.required + self.optional

    @cached_property
    def schemas(self) -> tuple[Schema[Any], ...]:
        """Those that the annotator declares for its inputs."""
        return (*self.annotator.required_inputs(), *self.annotator.optional_inputs())

    @cached_property
    def causes(self) -> dict[str, str]:
        order = [layer.name for layer in self.annotator.like_layers if layer.name in self.inputs]
        return annotator_causes(self.annotator) | ({"the layers that it reads": " ".join(order)} if order else {})

    @cached_property
    def unwatched(self) -> str:
        """Why its layer may not be reused; empty if it may."""
        return self.annotator.unwatched() or why_unwatched(loaded_code(type(self.annotator).__module__))

    @cached_property
    def trained_on(self) -> list[str]:
        """The digests of the texts that its model is known to have learned."""
        if not isinstance(self.annotator, Trainable):
            return []
        model = self.annotator.model
        return trained_on(model) if model or is_own(type(self.annotator).__module__) else []

    def fingerprint(self, digests: Mapping[str, str]) -> str:
        """The layer's name on a shard whose layers have these content digests; empty if its causes cannot name it."""
        inputs = {layer: digests[layer] for layer in (TEXT, *self.inputs)}
        return "" if self.unwatched else fingerprint(self.causes, inputs)


def plan(pipeline: Pipeline, wanted: Iterable[str] | None = None, given: Collection[str] = ()) -> list[Step]:
    """The steps for the wanted layers, by default all of them, where the given ones exist already."""
    active = {layer: choice for layer, choice in pipeline.layers.items() if choice.annotator != NO_ANNOTATOR}
    steps: dict[str, Step] = {}
    build = cache(lambda layer: _build(layer, active[layer], pipeline))
    with_like_layers = cache(lambda: _with_like_layers({layer: build(layer) for layer in active}))

    def need(schema: Schema[Any], reader: str, waiting: tuple[str, ...]) -> None:
        if schema.name not in active and schema.name not in given:
            problem = f"{reader} reads the layer '{schema.name}', which nothing writes."
            raise UsageError("missing-layer", problem, choices_advice(schema.name, active))
        add(schema.name, waiting)
        if schema.name in steps:
            _check_supplies(steps[schema.name], schema, reader)

    def add(layer: str, waiting: tuple[str, ...]) -> None:
        if layer in steps or layer in given:
            return
        if layer in waiting:
            circle = " -> ".join((*waiting[waiting.index(layer) :], layer))
            raise UsageError("circular-layers", f"Layers read each other in a circle: {circle}.", "Break the circle.")
        annotator = with_like_layers()[layer] if _sought(build(layer)) else build(layer)
        annotator.check()
        for setting, rules, layers in annotator.cited_rules():
            if rules and all(name in active for name in layers):
                _check_rules(f"{layer}.{setting}", rules, map(build, layers))
        # An optional layer that a setting names must be known to the pipeline, or a typo would pass in silence.
        optional = [
            schema
            for schema in annotator.optional_inputs()
            if schema.name in active or schema.name in given
            if schema not in annotator.required_inputs()
        ]
        named = [each for each in annotator.optional_inputs() if each not in annotator.may_read]
        for schema in (
            *annotator.required_inputs(),
            *optional,
            *(each for each in named if each.name not in pipeline.layers),
        ):
            need(schema, f"Annotator '{active[layer].annotator}'", (*waiting, layer))
        for target in annotator.writes.points_into:
            if target in active:
                add(target, (*waiting, layer))
        required = tuple(schema.name for schema in annotator.required_inputs())
        steps[layer] = Step(layer, active[layer].annotator, annotator, required, tuple(each.name for each in optional))

    for layer in active if wanted is None else wanted:
        if layer not in active and layer not in given:
            raise UsageError("unknown-layer", f"There is no layer '{layer}'.", choices_advice(layer, active))
        add(layer, ())
    if wanted is None:
        need(TOKENS, "The response", ())
        need(CHAINS, "The response", ())
    return list(steps.values())


def _check_rules(setting: str, rules: Iterable[str], sources: Iterable[Annotator]) -> None:
    known: set[str] = set()
    for source in sources:
        if (names := source.rule_names()) is None:
            return
        known.update(names)
    for rule in rules:
        if rule not in known:
            problem = f"{setting} names the rule '{rule}', which makes no links."
            raise UsageError("unknown-rule", problem, choices_advice(rule, sorted(known)))


def _sought(annotator: Annotator) -> Schema[Any] | None:
    return links("") if annotator.reads_links else annotator.reads_like


def _with_like_layers(annotators: dict[str, Annotator]) -> dict[str, Annotator]:
    """Tells each annotator that reads layers by their kind which it can have. The later of two goes first."""
    for layer, annotator in reversed(list(annotators.items())):
        if sought := _sought(annotator):
            later = _downstream(layer, annotators)
            names = [name for name, each in annotators.items() if name not in later and each.writes.is_like(sought)]
            annotators[layer] = annotator.with_layers(replace(sought, name=name) for name in names)
    return annotators


def _downstream(layer: str, annotators: Mapping[str, Annotator]) -> set[str]:
    """The layer and all that depend on it."""
    inputs = {name: set(each.writes.points_into) for name, each in annotators.items()}
    for name, each in annotators.items():
        inputs[name].update(schema.name for schema in (*each.required_inputs(), *each.optional_inputs()))
    found = {layer}
    while further := {name for name, needed in inputs.items() if needed & found} - found:
        found |= further
    return found


def _build(layer: str, choice: Choice, pipeline: Pipeline) -> Annotator:
    if not layer.isidentifier() or layer == TEXT:
        raise UsageError("bad-layer-name", f"A layer cannot be named '{layer}'.", "Use letters, digits and `_`.")
    if choice.annotator == COMMAND:
        kind = command_annotator(layer, choice)
    else:
        kind = find_annotator(choice.annotator, choice.folders["annotator"])
    options = {
        name: _with_paths(value, choice.folders[name], f"{layer}.{name}") if _holds_paths(kind, name) else value
        for name, value in choice.options.items()
    }
    for name in options.keys() & kind.folder_settings:
        if options[name] and (folder := choice.folders[name] / Path(str(options[name])).expanduser()).exists():
            options[name] = str(folder)
    if pipeline.scheme and "scheme" in kind.model_fields:
        options.setdefault("scheme", pipeline.scheme)
    for name, source in kind.inherits.items():
        if source in pipeline.layers and name in pipeline.layers[source].options:
            options.setdefault(name, pipeline.layers[source].options[name])
    try:
        annotator = kind(**options)
    except ValidationError as error:
        raise invalid(f"Annotator '{choice.annotator}' of layer '{layer}'", error, kind) from error
    if annotator.writes.name != layer:
        problem = f"Annotator '{choice.annotator}' writes the layer '{annotator.writes.name}', not '{layer}'."
        raise UsageError("wrong-layer", problem, f"Write {annotator.writes.name}={choice.annotator}.")
    return annotator


def _holds_paths(kind: type[Annotator], option: str) -> bool:
    def mentions_path(hint: Any) -> bool:
        return hint is Path or (get_origin(hint) is not None and any(map(mentions_path, get_args(hint))))

    return option in kind.model_fields and mentions_path(kind.model_fields[option].annotation)


def _with_paths(value: Any, folder: Path, setting: str) -> Any:
    if isinstance(value, list):
        return [_with_paths(each, folder, setting) for each in value]
    if not isinstance(value, str):
        return value
    path = folder / Path(value).expanduser()
    if not path.is_file():
        raise UsageError("missing-file", f"{setting} names {path}, which is not a file.", "Correct the path.")
    return path


def _check_supplies(producer: Step, expected: Schema[Any], reader: str) -> None:
    supplied = producer.annotator.writes
    lacking = [name for name, column in expected.columns.items() if supplied.columns.get(name) != column]
    if lacking or expected.per not in (None, supplied.per):
        fault = f"with the column '{lacking[0]}' as it declares it" if lacking else f"with per={expected.per!r}"
        problem = f"{reader} needs '{expected.name}' {fault}, and '{producer.annotator_name}' does not write that."
        raise UsageError("wrong-schema", problem, "Use the layer's own schema in `writes`.")
