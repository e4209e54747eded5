"""The contract of an annotator that `mucoref train` can teach."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path

from .annotator import Annotator
from .marked import MarkedDocument
from .shard import Shard


class Trainable(Annotator):
    """`mucoref train` teaches the last such annotator of a pipeline, unless it is told another."""

    model: Path | None = None
    """A file that `train` wrote, in place of the shipped model."""

    @abstractmethod
    def check_model(self, path: Path) -> None:
        """Raises a `MucorefError` unless the file is a model that this annotator can use."""

    def check_training(self, from_scratch: bool) -> None:
        """Raises a `MucorefError`, before any work, if `train` could not run."""

    @abstractmethod
    def train(self, shard: Shard, keys: Sequence[MarkedDocument], out: Path, from_scratch: bool) -> None:
        """Writes a model to `out`, starting from the present one unless `from_scratch`.

        The shard has an article for each key, with the layers that the annotator reads.
        """
