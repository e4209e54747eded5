"""The `pos` layer: the taggers' vote."""

import numpy as np

from ...pipeline.errors import LayerError
from ...pipeline.layers import TOKENS, Annotator, Layer, Shard, Strings
from ..common.schemas.tags import POS, POS_BRILL, POS_HMM, POS_MAXENT


class Vote(Annotator):
    """The commonest tag wins. In a tie an added tagger decides, or else the first of `may_read`."""

    writes = POS
    reads = (TOKENS,)
    may_read = (POS_MAXENT, POS_HMM, POS_BRILL)
    reads_like = POS

    def annotate(self, shard: Shard) -> Layer:
        added = [schema for schema in self.like_layers if schema not in self.may_read]
        ballots = [shard.strings(schema, "tag") for schema in (*added, *self.may_read) if schema in shard]
        if not ballots:
            advice = "Put pos_maxent, pos_hmm or pos_brill in the pipeline."
            raise LayerError("no-tagger", "No tagger's layer is there to vote on.", advice)
        return shard.layer(POS, tag=_commonest(ballots) if len(ballots) > 2 else ballots[0])


def _commonest(ballots: list[Strings]) -> Strings:
    tags = Strings.join(ballots).respelled(str)  # one code for a tag, whoever gave it
    votes = tags.codes.reshape(len(ballots), len(ballots[0]))
    support = (votes[:, None] == votes).sum(axis=1)
    return Strings(votes[support.argmax(axis=0), np.arange(votes.shape[1])], tags.values)
