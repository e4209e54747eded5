"""Times whole processes, and spaCy beside them."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

MUCOREF = Path(sys.executable).with_name("mucoref")
ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
SPACY_PYTHON = os.environ.get("SPACY_PYTHON", sys.executable)
_SPACY = """
import argparse
import json, sys, time, spacy
texts, nlp = json.load(sys.stdin), spacy.load("en_core_web_sm")
started = time.process_time()
for _ in (nlp.pipe(texts, batch_size=32) if sys.argv[1] == "pipe" else map(nlp, texts)):
    pass
print(time.process_time() - started)
"""
# A child's peak memory starts from its parent's, so a small process must stand between.
_LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid, 0)
print([status, used.ru_utime + used.ru_stime, time.perf_counter() - started, used.ru_maxrss])
"""


def options(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="use small inputs, on which start-up weighs more")
    return parser


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost_of(*command, stdin=None):
    """What a process and its children use, from start to exit."""
    arguments = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    status, cpu, wall, peak = json.loads(subprocess.check_output(arguments, stdin=stdin, env=ONE_THREAD))
    assert status == 0, command
    return Cost(cpu, wall, peak / (2**20 if sys.platform == "darwin" else 2**10))


def spacy_speed(texts, call="pipe"):
    """Words a CPU-second, loading not counted; None where SPACY_PYTHON has no `en_core_web_sm`."""
    command = [SPACY_PYTHON, "-c", _SPACY, call]
    result = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, env=ONE_THREAD)
    return None if result.returncode else sum(len(text.split()) for text in texts) / float(result.stdout)
