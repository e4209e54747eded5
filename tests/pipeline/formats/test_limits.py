import gzip
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's caps on a process")

READ_UNDER_CAPS = """
import resource, sys
from pathlib import Path
from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats.source import read_file
from mucoref.pipeline.scoring.loading import load

resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in map(Path, sys.argv[1:]):
    try:
        failures = load([path])[0].failures if "key" in path.name else read_file(path, path.name).failures
    except InputError as error:
        failures = [error]
    print(*(f"{failure.code}:{path.name in failure.problem}" for failure in failures))
"""
LONG_WORD = "LONG_WORD"  # Stands for a word past the limit, which is too large to keep while other tests run.
MANY_WORDS = "a " * 1_000_001
TOO_MUCH = {
    "article-too-long": {
        "characters.txt": LONG_WORD,
        "characters.sgm": f"<DOC><TEXT>{LONG_WORD}</TEXT></DOC>",
        "characters.html": f"<p>{LONG_WORD}",
        "characters.jsonl": f'{{"text": "{LONG_WORD}"}}',
        "characters.conll": f"#begin document\n0 {LONG_WORD} -\n#end document",
        "words.txt": MANY_WORDS,
        "words.sgm": f"<DOC><TEXT>{MANY_WORDS}</TEXT></DOC>",
        "words.html": f"<p>{MANY_WORDS}",
        "words.jsonl": f'{{"text": "{MANY_WORDS}"}}',
        "words.conll": "#begin document\n" + "a -\n" * 1_000_001 + "#end document",
    },
    "nested-too-deep": {
        "deep.sgm": f"<DOC><TEXT>{'<b>' * 50_000}a{'</b>' * 50_000}</TEXT></DOC>",
        "deep.html": f"{'<div>' * 50_000}a{'</div>' * 50_000}",
        "deep.conll": "#begin document\n" + "a (1\n" * 50_000 + "a 1)\n" * 50_000 + "#end document",
        "deep.conllu": "1" + "\ta" * 8 + f"\tEntity={'(e1' * 50_000}",
        "deep-key.sgm": f"<DOC><TEXT>{'<COREF>' * 50_000}a{'</COREF>' * 50_000}</TEXT></DOC>",
    },
}


def refusals(paths, stdin=None):
    command = [sys.executable, "-c", READ_UNDER_CAPS, *paths]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=environment, stdin=stdin)
    return dict(zip(map(os.path.basename, paths), done.stdout.splitlines(), strict=True))


@pytest.mark.parametrize("code", TOO_MUCH)
def test_each_format_refuses_too_large_an_article_within_caps_on_memory_and_time(tmp_path, code):
    for name, content in TOO_MUCH[code].items():
        (tmp_path / name).write_text(content.replace(LONG_WORD, "a" * 20_000_001))
    assert refusals(list(tmp_path.iterdir())) == dict.fromkeys(TOO_MUCH[code], f"{code}:True")


def test_too_large_a_file_is_refused_within_caps_on_memory_and_time(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a " * 2**20) * 2000)
    with (tmp_path / "key").open("w+b") as sparse:
        sparse.write(b"a " * 2**16)
        sparse.seek(0)
        sparse.truncate(2**31)
        found = refusals([*tmp_path.iterdir(), "-"], stdin=sparse)
    assert found == {"a.gz": "unpacks-too-far:True"} | dict.fromkeys(["key", "-"], "file-too-large:True")
