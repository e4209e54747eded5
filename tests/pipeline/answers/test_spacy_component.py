import subprocess
import sys

import pytest

spacy = pytest.importorskip("spacy")
TEXTS = ["Nora Quill sold her mill. She left.", "", "Rain fell."]
RESOLVED = ["Nora Quill sold Nora Quill's mill. Nora Quill left.", "", "Rain fell."]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("mucoref")
    return nlp


def clusters(doc):
    return {key: [span.text for span in spans] for key, spans in doc.spans.items()}


def test_the_results_survive_a_doc_bin_and_the_pipeline_a_disk(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    stored = spacy.tokens.DocBin(docs=spacy.load(tmp_path).pipe(TEXTS), store_user_data=True).to_bytes()
    docs = list(spacy.tokens.DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab))
    assert [doc._.resolved_text for doc in docs] == RESOLVED
    assert list(map(clusters, docs)) == [{"coref_clusters_1": ["Nora Quill", "her", "She"]}, {}, {}]
    assert docs[0].spans["coref_clusters_1"].attrs == {"name": "Nora Quill", "type": "person"}


def test_the_users_tokens_stay(nlp):
    words = ["Nora Quill", "sold", "her mill", "and", "she", "left"]
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words=words))
    assert [token.text for token in doc] == words
    assert [(span.start, span.end) for span in doc.spans["coref_clusters_1"]] == [(0, 1), (2, 3), (4, 5)]


def test_bad_settings_fail_when_the_pipe_is_added():
    with pytest.raises(Exception, match="no pipeline 'nerual'"):
        spacy.blank("en").add_pipe("mucoref", config={"pipeline": "nerual"})


def test_it_is_found_without_an_import_and_runs_in_several_processes():
    script = (
        "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('mucoref', config={'pipeline': 'penn'})\n"
        f"print([doc._.resolved_text for doc in nlp.pipe({TEXTS!r}, n_process=2, batch_size=1)])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=200).strip() == str(RESOLVED)
