"""Times whole processes, and spaCy beside them."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

MUCOREF = Path(sys.executable).with_name("mucoref")
ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
SPACY_PYTHON = os.environ.get("SPACY_PYTHON", sys.executable)
_SPACY = """
import json, sys, time, spacy
texts, nlp = json.load(sys.stdin), spacy.load("en_core_web_sm")
started = time.process_time()
for _ in (nlp.pipe(texts) if sys.argv[1] == "pipe" else map(nlp, texts)):
    pass
print(time.process_time() - started)
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost_of(*command):
    """What a process and its children use, from start to exit."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), **QUIET)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, megabytes)


def spacy_speed(texts, call="pipe"):
    """Words a CPU-second, loading not counted; None where SPACY_PYTHON has no `en_core_web_sm`."""
    command = [SPACY_PYTHON, "-c", _SPACY, call]
    result = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, env=ONE_THREAD)
    return None if result.returncode else sum(len(text.split()) for text in texts) / float(result.stdout)
