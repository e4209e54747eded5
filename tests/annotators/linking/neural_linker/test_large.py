"""These download the public encoder, 1.4 GB, so they run with the corpus checks alone."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mucoref
from mucoref.annotators.linking.neural_linker.annotator import LARGE_MODEL
from mucoref.annotators.linking.neural_linker.model import encoder_of, read_metadata
from mucoref.annotators.linking.neural_linker.pretrained import WEIGHTS_FILE, fetch

STORY = "Orrin Mills offered $40 million for Tarvell Corp on Monday. The target said it would fight the bid."


def chains(*settings):
    article = mucoref.resolve(STORY, pipeline="large", scheme="ontonotes", settings=settings)
    return [[mention.text for mention in chain] for chain in article.chains]


def test_it_links_what_takes_meaning(data):
    assert ["Tarvell Corp", "The target", "it"] in chains()


def test_a_folder_can_hold_the_encoder(data):
    folder = fetch(encoder_of(read_metadata(LARGE_MODEL)), WEIGHTS_FILE).parent
    assert chains(f"neural_linker.encoder={folder}") == chains()


@pytest.mark.parametrize("content", [None, b"cut off", "another"])
def test_a_folder_without_that_encoder_is_refused(tmp_path, content):
    if content == "another":
        from safetensors.numpy import save

        content = save({"embeddings.word_embeddings.weight": np.zeros((2, 2), np.float32)})
    if content:
        (tmp_path / WEIGHTS_FILE).write_bytes(content)
    with pytest.raises(mucoref.MucorefError, match=r"is not FacebookAI/roberta-large" if content else "Save https://"):
        chains(f"neural_linker.encoder={tmp_path}")


@pytest.mark.parametrize(("named", "message"), [("kept", "is damaged"), (f"kept/{WEIGHTS_FILE}", "Name the folder")])
def test_the_encoder_is_sought_from_the_pipeline_files_folder(tmp_path, named, message):
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept" / WEIGHTS_FILE).write_bytes(b"cut off")
    (tmp_path / "mine.yaml").write_text(f"extends: large\nlayers: {{neural_linker: {{encoder: {named}}}}}")
    with pytest.raises(mucoref.MucorefError, match=message):
        mucoref.resolve(STORY, pipeline=tmp_path / "mine.yaml")


def test_the_small_model_does_not_silently_ignore_an_encoder(tmp_path):
    with pytest.raises(mucoref.MucorefError, match="--pipeline large"):
        mucoref.resolve(STORY, pipeline="neural", settings=[f"neural_linker.encoder={tmp_path}"])


def test_offline_it_says_what_to_fetch_before_any_work(tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    command = [Path(sys.executable).with_name("mucoref"), "run", "story.txt", "--out", "run", "--pipeline", "large"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    done = subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True)
    assert done.returncode == 2 and "neural_linker.encoder=FOLDER" in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "run").exists()
