import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref
from mucoref.annotators.common.schemas.linker import NEURAL_LINKER
from mucoref.annotators.linking.common.candidates import candidates_of
from mucoref.annotators.linking.neural_linker import NeuralLinker, model
from mucoref.annotators.linking.neural_linker.annotator import LARGE_MODEL, SMALL_MODEL
from mucoref.annotators.linking.neural_linker.passage import read_passage
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.errors import MucorefError
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import Shard

onnxruntime = pytest.importorskip("onnxruntime")

MUCOREF = Path(sys.executable).with_name("mucoref")
STORY = (
    "Tarvell Corp. named Ida Prowse chairman on Monday. The company said it would close two mills. "
    "Prowse's plan surprised analysts, but she defended it."
)
FILLER = "Rain fell over the northern hills while farmers moved sheep, carts and hay toward higher ground. "


def chains(text, **options):
    return [[mention.text for mention in chain] for chain in mucoref.resolve(text, pipeline="neural", **options).chains]


def layer_rows(*texts, settings=()):
    shard = annotate(Shard(list(map(plain_article, texts))), "neural_linker", pipeline="neural", settings=settings)
    return [article.rows(NEURAL_LINKER) for article in shard]


def together(found, *words):
    return any(set(words) <= set(chain) for chain in found)


def test_the_installed_command_runs_the_shipped_model_and_explains_it(tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    run = tmp_path / "run"
    subprocess.run([MUCOREF, "run", tmp_path / "story.txt", "--out", run, "--pipeline", "neural"], check=True)
    clusters = json.loads((run / "chains.jsonl").read_text())["clusters"]
    found = [[STORY[start:end] for start, end in cluster] for cluster in clusters]
    assert together(found, "Tarvell Corp.", "The company", "it") and together(found, "Ida Prowse", "she")
    explained = subprocess.run(
        [MUCOREF, "explain", run, "story", "she", "--details"], check=True, capture_output=True, text=True
    )
    assert "neural_linker/likeliest-entity, p=" in explained.stdout


def test_running_needs_no_pytorch():
    code = (
        "import sys, mucoref; mucoref.resolve('Ida said she left.', pipeline='neural'); print('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout == "False\n"


def test_ontonotes_prints_the_spans_of_the_model_and_no_attributes():
    found = chains("Ida Prowse is a chemist. Prowse's rivals admire her.", scheme="ontonotes")
    assert found == [["Ida Prowse", "Prowse's", "her"]]
    assert together(chains("Ida Prowse is a chemist. Prowse's rivals admire her."), "Ida Prowse", "a chemist")


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ('"I refuse," Tom Averill said. "I agree with that," Nora Quill answered.', "Tom Averill", "Nora Quill"),
        ("Quill defeated Averill in the final. She plays on Monday, and he flies home.", "She", "he"),
        ("Inspectors on Friday closed the Tarvell Institute. It will reopen in June.", "Inspectors", "It"),
    ],
)
def test_a_chain_keeps_to_one_person_gender_and_number(text, one, other):
    found = chains(text)
    assert found and not together(found, one, other)


def test_an_article_does_not_depend_on_its_neighbours():
    [alone] = layer_rows(STORY)
    assert alone and layer_rows(FILLER * 3, "", STORY, "Go!")[2] == alone


def test_an_entity_is_carried_far_beyond_the_recent_mentions():
    found = chains(f"Ida Prowse opened a mill. {FILLER * 90} Later Ida Prowse sold the mill, and she retired.")
    assert ["Ida Prowse", "Ida Prowse", "she"] in found


@pytest.mark.parametrize("layer", ["neural_linker", "linker"])
def test_a_higher_threshold_gives_fewer_links_whichever_linker_it_is_set_for(layer):
    def links(threshold):
        [rows] = layer_rows(STORY, settings=[f"{layer}.threshold={threshold}"])
        return [row.probability for row in rows if row.verdict == "link"]

    assert len(links(0.995)) < len(links(0.1)) and min(links(0.8)) >= 0.8


def test_it_does_without_the_other_linkers():
    absent = [f"{layer}=none" for layer in ("linker", "names", "patterns", "descriptions", "pronouns", "quotes")]
    assert together(chains(STORY, settings=absent), "Ida Prowse", "she")


def test_windows_end_with_sentences_and_cut_only_one_that_is_too_long(annotated):
    [article] = candidates_of(annotated(f"{FILLER * 30} {'the mill and ' * 200} the end.", "agreement").shard, [])
    loaded = model.load_model(SMALL_MODEL)
    passage = read_passage(article, loaded.tokenizer)
    cuts = passage.pieces.cuts(loaded.window)
    assert (cuts[0], cuts[-1]) == (0, len(article.scene.syntax)) and cuts[1] in passage.pieces.sentence_bounds
    assert all(2 < size <= loaded.window + 2 for size in passage.pieces.window_sizes(cuts))
    assert sum(len(passage.inputs(pair)["places"]) for pair in pairwise(cuts)) == len(article)


@settings(max_examples=15)
@given(
    st.lists(
        st.sampled_from(["Ida", "she", "it", "the mill", "and", "'s", '"', ".", "\n\n", "🙏", "\u200b", "x" * 200])
    )
)
def test_any_text_gives_valid_rows(words):
    [rows] = layer_rows(" ".join(words), settings=["neural_linker.scheme=ontonotes"])
    assert all(0 <= row.probability <= 1 and row.printed_start <= row.printed_end for row in rows)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MucorefError, match=r"needs onnxruntime.*\.\[neural\]"):
        NeuralLinker().check()


def test_a_gpu_is_part_of_the_fingerprint_and_is_refused_where_there_is_none(monkeypatch):
    assert NeuralLinker(device="cuda").causes() != NeuralLinker().causes()
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(MucorefError, match="onnxruntime-gpu"):
        NeuralLinker(device="cuda").check()


def test_a_file_that_is_no_model_is_named(tmp_path):
    (tmp_path / "notes.onnx").write_text("not a model")
    with pytest.raises(MucorefError, match=r"notes\.onnx is not a model"):
        NeuralLinker(model=tmp_path / "notes.onnx").check()


def test_a_model_of_a_newer_format_is_refused(tmp_path):
    import onnx

    newer = onnx.ModelProto()
    onnx.helper.set_model_props(newer, {"format_version": str(model.FORMAT_VERSION + 1)})
    onnx.save(newer, tmp_path / "newer.onnx")
    with pytest.raises(MucorefError, match="Upgrade mucoref"):
        NeuralLinker(model=tmp_path / "newer.onnx").check()


def test_the_model_of_version_1_still_links(tmp_path):
    blob = ["git", "-C", Path(__file__).parent, "show", "ed5d22a:resources/models/neural_linker.onnx"]
    if (shown := subprocess.run(blob, capture_output=True)).returncode:
        pytest.skip("this checkout lacks the release's commit")
    (tmp_path / "old.onnx").write_bytes(shown.stdout)
    found = chains(STORY, settings=[f"neural_linker.model={tmp_path / 'old.onnx'}", "linker=none"])
    assert together(found, "Tarvell Corp.", "The company", "it") and together(found, "Ida Prowse", "she")


def test_the_shipped_models_are_within_their_sizes():
    assert SMALL_MODEL.stat().st_size <= 40_000_000 and LARGE_MODEL.stat().st_size <= 20_000_000


@pytest.mark.parametrize("pipeline", ["default", "neural"])
def test_the_subject_of_a_long_biography_is_one_chain_though_a_relative_shares_the_surname(pipeline):
    years = "".join(
        f"In {year} Halloran built a bridge, and he was praised for it. {FILLER * 2}\n\n" for year in range(1870, 1885)
    )
    father = "His father, Patrick Halloran, was a mason who died that winter. Halloran buried him in Cork.\n\n"
    text = f"Thomas Halloran was an Irish engineer.\n\n{years}{father}{years}"
    [main] = [
        chain for chain in mucoref.resolve(text, pipeline=pipeline).chains if "Halloran" in [m.text for m in chain]
    ]
    words = [mention.text for mention in main]
    assert words[0] == "Thomas Halloran" and words.count("Halloran") == 31 and "Patrick Halloran" not in words


def test_without_a_name_a_pronoun_is_linked_alike_in_both_genders():
    def chances(pronoun, owner):
        text = f"The plumber phoned the florist after {pronoun} lost {owner} keys."
        [rows] = layer_rows(text, settings=["linker=none"])
        return {(row.start, row.antecedent_start): row.probability for row in rows}

    assert chances("he", "his") and chances("he", "his") == pytest.approx(chances("she", "her"), abs=0.03)
