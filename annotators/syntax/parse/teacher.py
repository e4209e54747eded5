"""A slow, accurate parser over BERT, which writes trees for the shipped network to learn from. For training only."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from ....pipeline.layers import Strings
from ...common.columns import Integers
from .trainable import Size
from .training import Examples, Sentences, Trainer, Trees, batches
from .trees import best_tree

SIZE = Size(embedding=256, lstm=160, depth=2, arc=128, pair=160, dropout=0.25)
# BERT's middle layers know the most syntax, so the upper ones are never run.
LAYERS = range(5, 9)


class Bert:
    def __init__(self, repository: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(repository)
        self._model = AutoModel.from_pretrained(repository, num_hidden_layers=LAYERS[-1], dtype=torch.bfloat16)

    @torch.no_grad()
    def vectors(self, words: list[str], lengths: Integers) -> Tensor:
        """A row of zeros, and then each word in its context: the mean of its pieces."""
        bounds = np.append(0, np.cumsum(lengths))
        sentences = [words[start:end] for start, end in pairwise(bounds)]
        pieces = self._tokenizer(sentences, is_split_into_words=True, truncation=True)
        owners = [
            0 if word is None else 1 + start + word
            for sentence, start in enumerate(bounds[:-1])
            for word in pieces.word_ids(sentence)
        ]
        rows, ids = torch.tensor(owners), torch.from_numpy(np.concatenate(pieces["input_ids"]))
        sums = torch.zeros(1 + len(words), self._model.config.hidden_size, dtype=torch.bfloat16)
        for batch in batches(np.array([len(each) for each in pieces["input_ids"]]), np.random.default_rng(0)):
            tokens, real = batch.tokens.T, batch.real.T
            layers = self._model(ids[tokens], attention_mask=real, output_hidden_states=True).hidden_states
            sums.index_add_(0, rows[tokens[real]], torch.stack([layers[layer][real] for layer in LAYERS]).sum(0))
        sums[0] = 0
        return sums.div_(len(LAYERS) * torch.bincount(rows, minlength=len(sums)).clamp(min=1)[:, None])


class Teacher(Trainer):
    """It reads no tags, so its trees do not follow the tagger's mistakes."""

    def __init__(self, examples: Examples, bert: Bert) -> None:
        self.bert = bert
        sentences = examples.sentences.untagged()
        vectors = bert.vectors(sentences.words, sentences.lengths)
        super().__init__(Examples(sentences, examples.trees), vectors, np.arange(1, len(vectors)), SIZE)

    @torch.no_grad()
    def parse(self, sentences: Sentences) -> Trees:
        words, features, lengths = sentences.untagged()
        rows, vectors = self.rows_of(features), self.bert.vectors(words, lengths)
        found = torch.zeros(len(features), 3, dtype=torch.int64)
        for batch in batches(lengths, np.random.default_rng(0)):
            real = batch.real
            with torch.autocast("cpu", torch.bfloat16):
                states = self.network.encode(rows[batch.tokens] * real[..., None], vectors[(batch.tokens + 1) * real])
                scores = self.network.arc_scores(states, batch.lengths).numpy()
                heads = torch.zeros_like(batch.tokens)
                for sentence, length in enumerate(batch.lengths.tolist()):
                    heads[:length, sentence] = torch.from_numpy(best_tree(scores[:length, sentence, :length].copy()))
                relations = self.network.relation_scores(states, heads).argmax(-1)
                tags = self.network.tag(states).argmax(-1)
            found[batch.tokens[real]] = torch.stack([heads, relations, tags], -1)[real]
        heads, relations, tags = found.T.numpy()
        return Trees(heads, Strings(relations, self.relations), Strings(tags, self.tags))
