"""The `pos` layer: the three taggers' vote."""

import numpy as np

from ...pipeline.errors import LayerError
from ...pipeline.layers import TOKENS, Annotator, Layer, Shard, Strings
from ..common.schemas.tags import POS, POS_BRILL, POS_HMM, POS_MAXENT


class Vote(Annotator):
    """The majority wins. Where there is none, the first tagger of `may_read` that has run decides."""

    writes = POS
    reads = (TOKENS,)
    may_read = (POS_MAXENT, POS_HMM, POS_BRILL)

    def annotate(self, shard: Shard) -> Layer:
        ballots = [shard.strings(schema, "tag") for schema in self.may_read if schema in shard]
        if not ballots:
            advice = "Put pos_maxent, pos_hmm or pos_brill in the pipeline."
            raise LayerError("no-tagger", "No tagger's layer is there to vote on.", advice)
        return shard.layer(POS, tag=_majority(*ballots) if len(ballots) == 3 else ballots[0])


def _majority(first: Strings, second: Strings, third: Strings) -> Strings:
    tags = Strings.join([first, second, third]).respelled(str)  # one code for a tag, whoever gave it
    votes = tags.codes.reshape(3, len(first))
    return Strings(np.where(votes[1] == votes[2], votes[1], votes[0]), tags.values)
