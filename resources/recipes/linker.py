"""Trains the linker on all the coreference corpora. It needs every other model but the neural one."""

from ...annotators.common.keys import Key
from ...annotators.linking.linker.annotator import SHIPPED_MODEL, Linker
from ...annotators.linking.linker.model import Model
from ...annotators.linking.linker.training import train
from .corpora import coreference
from .examples.predicted_layers import predicted

IMPORTANCE = {"tne": 0.4, "litbank": 0.4, "craft": 0.3, "masc": 0.25}
"""Beside GUM and GAP, which count 1."""
TNE_ARTICLES, CRAFT_ARTICLES = 2500, 12
MASC_FOLDERS = ("journal", "essays", "non-fiction", "travel-guides", "govt-docs")


def training_keys() -> list[Key]:
    return [
        *coreference.gum_keys("train", "muc"),
        *coreference.gum_keys("train", "ontonotes"),
        *coreference.spoken_ontogum_keys(),
        *coreference.tne_keys("train")[:TNE_ARTICLES],
        *coreference.masc_news_keys("train"),
        *(key for folder in MASC_FOLDERS for key in coreference.masc_keys("train", folder)),
        *coreference.litbank_keys("train"),
        *coreference.craft_keys("train")[:CRAFT_ARTICLES],
        *coreference.gap_keys("train"),
    ]


def trained(keys: list[Key]) -> Model:
    layers = [layer.name for layer in (*Linker.reads, *Linker.may_read)]
    return train(predicted(keys, *layers, pipeline="default"), keys, IMPORTANCE)


def build() -> None:
    trained(training_keys()).save(SHIPPED_MODEL)


if __name__ == "__main__":
    build()
