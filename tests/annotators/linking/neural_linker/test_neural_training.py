import numpy as np
import pytest

import mucoref
from mucoref.annotators.linking.common.candidates import candidates_of
from mucoref.annotators.linking.common.keys import MUC, Coverage, Key, KeyMention
from mucoref.annotators.linking.neural_linker.annotator import SMALL_MODEL
from mucoref.annotators.linking.neural_linker.model import load_model
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.errors import MucorefError
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import Shard

torch = pytest.importorskip("torch")

TEXT = "Ida Prowse met Eva Lund at the mill. Prowse said she was late."
MARKED = [KeyMention(0, 10, 0), KeyMention(15, 23, 1), KeyMention(49, 52, 0)]


def example(*coverages):
    from mucoref.annotators.linking.neural_linker.examples import examples_of

    keys = [Key("story", "invented", plain_article(TEXT), MARKED, coverage) for coverage in coverages]
    [article] = candidates_of(annotate(Shard([plain_article(TEXT)])), [])
    [found] = examples_of(article, keys, load_model(SMALL_MODEL))
    return found


def test_a_key_teaches_its_own_scheme_and_one_of_neither_teaches_both():
    assert example(MUC).weights.any(0).tolist() == [True, False]
    assert example(Coverage("other")).weights.any(0).tolist() == [True, True]


def test_examples_that_are_read_together_do_not_see_each_other():
    from mucoref.annotators.linking.neural_linker.export import load_network
    from mucoref.annotators.linking.neural_linker.losses import losses_of

    network, one = load_network(SMALL_MODEL, load_model(SMALL_MODEL).config), example(MUC)
    alone, twice = (losses_of(network, batch, None)[0].item() for batch in ([one], [one, one]))
    assert twice == pytest.approx(2 * alone, rel=1e-3)


def test_a_student_learns_its_teachers_links_from_a_text_with_no_key():
    from mucoref.annotators.linking.neural_linker.export import load_network
    from mucoref.annotators.linking.neural_linker.losses import encoded_words, lesson_of
    from mucoref.annotators.linking.neural_linker.training import train

    network, unmarked = load_network(SMALL_MODEL, load_model(SMALL_MODEL).config), example()

    @torch.no_grad()
    def view():
        features = torch.from_numpy(unmarked.passage.word_features)
        return lesson_of(network, unmarked, network.word_states(encoded_words(network, [unmarked]), features))

    before = view()
    assert not unmarked.weights.any() and before.shares.sum(-1) == pytest.approx(1, abs=0.01)
    links_nothing = np.zeros_like(before.shares)
    links_nothing[..., 0] = 1
    train(network, [[unmarked._replace(lesson=before._replace(shares=links_nothing))]] * 5)
    assert before.shares[-1, :, 0].max() < 0.5 < view().shares[-1, :, 0].min()


def test_a_resumed_training_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    from mucoref.annotators.linking.neural_linker import training
    from mucoref.annotators.linking.neural_linker.export import load_network

    plan, checkpoint = [[example(MUC)]] * 3, tmp_path / "checkpoint"
    config = load_model(SMALL_MODEL).config
    unbroken, resumed = load_network(SMALL_MODEL, config), load_network(SMALL_MODEL, config)
    before = resumed.mention.weight.clone()
    training.train(unbroken, plan)
    monkeypatch.setattr(training, "_CHECKPOINT_STEPS", 2)
    with pytest.raises(TypeError):
        training.train(load_network(SMALL_MODEL, config), [*plan[:2], None], checkpoint)
    training.train(resumed, [None, None, plan[2]], checkpoint)
    assert not torch.equal(before, resumed.mention.weight)
    assert all(map(torch.equal, unbroken.parameters(), resumed.parameters()))


def test_train_moves_the_model_towards_the_keys(tmp_path):
    text = "Ida Prowse met Eva Lund at the mill, and she paid for lunch."  # the shipped model is in doubt

    def probability(*settings):
        rows = mucoref.resolve(text, pipeline="neural", settings=["linker=none", *settings]).judgements
        own = (row for row in rows if row.layer == "neural_linker" and row.mention.text == "she")
        return sum(row.probability for row in own if row.antecedent.text == "Eva Lund")

    marked = text.replace("Eva Lund", '<COREF ID="1">Eva Lund</COREF>')
    marked = marked.replace("she", '<COREF ID="2" TYPE="IDENT" REF="1">she</COREF>')
    (tmp_path / "key.sgm").write_text(f"<DOC>\n<DOCNO> 1 </DOCNO>\n<TXT>\n<p>\n{marked}\n</p>\n</TXT>\n</DOC>\n")
    mucoref.train(tmp_path / "key.sgm", tmp_path / "mine.onnx", pipeline="neural")
    assert probability(f"neural_linker.model={tmp_path / 'mine.onnx'}") > probability() + 0.05
    settings = [f"neural_linker.model={tmp_path / 'mine.onnx'}"]
    run = mucoref.run(tmp_path / "key.sgm", tmp_path / "run", pipeline="neural", settings=settings)
    assert "was trained on 1 of these 1 keys" in " ".join(mucoref.score(tmp_path / "key.sgm", run.path).warnings)
    with pytest.raises(MucorefError, match="from-scratch"):
        mucoref.train(tmp_path / "key.sgm", tmp_path / "new.onnx", pipeline="neural", from_scratch=True)


def test_batches_hold_each_example_once_a_pass():
    from mucoref.annotators.linking.neural_linker.training import batches

    one, other = example(MUC), example(Coverage("other"))
    plan = batches([([one], 120), ([other] * 10, 0.5)], np.random.default_rng(0))
    ones = [each is one for batch in plan for each in batch]
    assert len(plan) > 1 and (ones.count(True), ones.count(False)) == (120, 5)
