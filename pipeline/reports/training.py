"""What `mucoref train` prints."""

from collections.abc import Iterator
from pathlib import Path

from ..engine.training import Training
from .terminal import counted


def training_lines(done: Training, other_run: Path | None) -> Iterator[str]:
    if other_run:
        why = "" if done.reused_layers else " Only a run on these very files has layers that fit."
        yield f"Reused {done.reused_layers} layer files of {other_run}.{why}"
    if done.before and done.after:
        held_out = f"Held out: {len(done.before.articles)} of {done.keys} keys"
        yield f"{held_out:<28}  MUC recall  precision      F  CoNLL"
        for name, score in (("before", done.before), ("after", done.after)):
            recall, precision, f1 = score["muc"].recall, score["muc"].precision, score["muc"].f1
            yield f"{name:<28}{100 * recall:12.1f}{100 * precision:11.1f}{100 * f1:7.1f}{100 * score['conll'].f1:7.1f}"
        if done.after["muc"].f1 < done.before["muc"].f1:
            yield "The new model did worse on these keys: keep the present one, or train on more."
    else:
        why = "One key leaves none" if done.keys == 1 else "There is no key with links that is new to the model"
        yield f"{why} to hold out, so the gain is not measured."
    yield f"Wrote {done.model}, trained on {counted(done.keys, 'key')}."
