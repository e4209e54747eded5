"""Lists the GUM and LitBank texts whose chains the shipped linkers learned, for `score` and `compare` to warn of."""

from ...pipeline.trained_on import SHIPPED, text_digest
from .corpora.coreference import all_gum_keys, litbank_keys


def build() -> None:
    keys = [*all_gum_keys("muc"), *all_gum_keys("ontonotes"), *litbank_keys("train")]
    SHIPPED.write_text("".join(sorted({f"{text_digest(key.text)}\n" for key in keys})), "ascii")


if __name__ == "__main__":
    build()
