"""Trains the choice of mention spans on GUM, LitBank and CRAFT. It needs every model up to `coordination`."""

from ...annotators.linking.learned_mentions.annotator import MODEL
from ...annotators.linking.learned_mentions.model import save_weights
from ...annotators.linking.learned_mentions.training import train
from .corpora.coreference import craft_keys, gum_entity_keys, gum_keys, litbank_keys, spoken_ontogum_keys
from .examples.predicted_layers import predicted

CRAFT_ARTICLES = 20


def build() -> None:
    keys = [*gum_keys("train", "muc"), *gum_keys("train", "ontonotes"), *spoken_ontogum_keys(), *gum_entity_keys()]
    keys += [*litbank_keys("train"), *craft_keys("train")[:CRAFT_ARTICLES]]
    save_weights(MODEL, train(predicted(keys, "mentions", pipeline="penn"), keys))


if __name__ == "__main__":
    build()
