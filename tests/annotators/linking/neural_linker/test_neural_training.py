import numpy as np
import pytest

import mucoref
from mucoref.annotators.common.keys import MUC, Coverage, Key, KeyMention
from mucoref.annotators.linking.neural_linker.annotator import SHIPPED_MODEL
from mucoref.annotators.linking.neural_linker.examples import UNKNOWN, examples_of
from mucoref.annotators.linking.neural_linker.model import load_model
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.errors import MucorefError
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import Shard

pytest.importorskip("onnxruntime")

TEXT = "Ida Prowse met Eva Lund at the mill. Prowse said she was late."
MARKED = [KeyMention(0, 10, 0), KeyMention(15, 23, 1), KeyMention(49, 52, 0)]


def example(coverage):
    key = Key("story", "invented", plain_article(TEXT), MARKED, coverage)
    [found] = examples_of([key], annotate(Shard([key.text])), load_model(SHIPPED_MODEL).spell)
    return found


@pytest.fixture
def torch():
    pytest.importorskip("onnx")
    return pytest.importorskip("torch")


def test_what_a_corpus_does_not_mark_is_unknown():
    ida, eva, mill, prowse, she = example(Coverage("other")).chains
    assert ida == she != eva != UNKNOWN and mill == prowse == UNKNOWN


def test_in_a_complete_key_an_unmarked_phrase_is_an_entity_of_its_own():
    chains = example(MUC).chains
    assert UNKNOWN not in chains and len(set(chains)) == 4


def test_a_pronoun_that_is_marked_with_one_name_goes_with_all_its_mentions():
    ida, _, mill, prowse, she = example(Coverage("other", links_only_pronouns=True)).chains
    assert ida == prowse == she and mill == UNKNOWN


def test_a_resumed_training_ends_as_an_unbroken_one(torch, tmp_path, monkeypatch):
    from mucoref.annotators.linking.neural_linker import training
    from mucoref.annotators.linking.neural_linker.export import load_network

    plan, checkpoint = [[example(MUC)]] * 3, tmp_path / "checkpoint"
    unbroken, resumed = load_network(SHIPPED_MODEL), load_network(SHIPPED_MODEL)
    before = resumed.head.weight.clone()
    training.train(unbroken, plan)
    monkeypatch.setattr(training, "_CHECKPOINT_STEPS", 2)
    with pytest.raises(TypeError):
        training.train(load_network(SHIPPED_MODEL), [*plan[:2], None], checkpoint)
    training.train(resumed, [None, None, plan[2]], checkpoint)
    assert not torch.equal(before, resumed.head.weight)
    assert all(map(torch.equal, unbroken.parameters(), resumed.parameters()))


def test_train_moves_the_model_towards_the_keys(torch, tmp_path):
    text = "Ida Prowse met Eva Lund at the mill, and she paid for lunch."  # the shipped model prefers Prowse

    def probability(*settings):
        rows = mucoref.resolve(text, pipeline="neural", settings=["linker=none", *settings]).judgements
        own = (row for row in rows if row.layer == "neural_linker" and row.mention.text == "she")
        return sum(row.probability for row in own if row.antecedent.text == "Eva Lund")

    marked = text.replace("Eva Lund", '<COREF ID="1">Eva Lund</COREF>')
    marked = marked.replace("she", '<COREF ID="2" TYPE="IDENT" REF="1">she</COREF>')
    (tmp_path / "key.sgm").write_text(f"<DOC>\n<DOCNO> 1 </DOCNO>\n<TXT>\n<p>\n{marked}\n</p>\n</TXT>\n</DOC>\n")
    mucoref.train(tmp_path / "key.sgm", tmp_path / "mine.onnx", pipeline="neural")
    assert probability(f"neural_linker.model={tmp_path / 'mine.onnx'}") > probability() + 0.1
    with pytest.raises(MucorefError, match="from-scratch"):
        mucoref.train(tmp_path / "key.sgm", tmp_path / "new.onnx", pipeline="neural", from_scratch=True)


def test_batches_hold_each_example_once_a_pass(torch):
    from mucoref.annotators.linking.neural_linker.training import batches

    one, other = example(MUC), example(Coverage("other"))
    plan = batches([([one], 120), ([other] * 10, 0.5)], np.random.default_rng(0))
    schemes = [each.scheme for batch in plan for each in batch]
    assert len(plan) > 1 and (schemes.count("muc"), schemes.count("invented")) == (120, 5)
