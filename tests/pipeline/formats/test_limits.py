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

resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        print(*(failure.code for failure in read_file(path, path.name).failures))
    except InputError as error:
        print(error.code)
"""


def test_each_limit_is_refused_within_caps_on_memory_and_time(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a " * 2**20) * 2000)
    (tmp_path / "b.txt").write_text("a " * 1_000_001)
    (tmp_path / "c.sgm").write_text(f"<DOC><TEXT>{'<b>' * 50_000}a{'</b>' * 50_000}</TEXT></DOC>")
    command = [sys.executable, "-c", READ_UNDER_CAPS, tmp_path]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=environment)
    assert done.stdout.split() == ["file-too-large", "article-too-long", "nested-too-deep"]
