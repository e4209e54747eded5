"""Lists the texts whose chains the shipped linkers learned, for `score` and `compare` to warn of."""

from ...pipeline.trained_on import SHIPPED, text_digest
from .linker import labelled_corpora


def build() -> None:
    """The linear linker reads every key that the neural ones do."""
    digests = {text_digest(key.text) for keys, _ in labelled_corpora() for key in keys}
    SHIPPED.write_text("".join(f"{digest}\n" for digest in sorted(digests)), "ascii")


if __name__ == "__main__":
    build()
