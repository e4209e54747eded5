"""Times whole processes, and spaCy beside them."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

MUCOREF = Path(sys.executable).with_name("mucoref")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
SPACY_PYTHON = os.environ.get("SPACY_PYTHON", sys.executable)
ENVIRONMENT = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
"""That of every process which is timed."""
# ONNX Runtime and spaCy's BLIS have no such setting.
AVX2_ALONE = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma,+f16c,+bmi,+bmi2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
    "ARROW_USER_SIMD_LEVEL": "avx2",
}
_SPACY = "import spacy; nlp = spacy.load('en_core_web_sm')"
_CALLS = {
    "nlp.pipe": (SPACY_PYTHON, _SPACY, "nlp.pipe(texts, batch_size=32)"),
    "nlp": (SPACY_PYTHON, _SPACY, "map(nlp, texts)"),
    "resolve_all": (sys.executable, "import mucoref", "(each.chains for each in mucoref.resolve_all(texts))"),
    "resolve": (sys.executable, "import mucoref", "(mucoref.resolve(text).chains for text in texts)"),
}
_TIMED_CALL = """
import json, sys, time
{}
given = json.load(sys.stdin)
for texts in (given[-3:], given):
    started = time.process_time()
    for _ in {}:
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
    status, cpu, wall, peak = json.loads(subprocess.check_output(arguments, stdin=stdin, env=ENVIRONMENT))
    assert status == 0, command
    return Cost(cpu, wall, peak / (2**20 if sys.platform == "darwin" else 2**10))


def run_cost(source, out, *settings, jobs=1):
    return cost_of(MUCOREF, "run", source, "--out", out, f"--jobs={jobs}", *settings)


def call_speed(call, texts):
    """Words a CPU-second of a Python call, in a process of its own that has loaded its models."""
    python, start, articles = _CALLS[call]
    command = [python, "-P", "-c", _TIMED_CALL.format(start, articles)]
    result = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, env=ENVIRONMENT)
    if result.returncode:
        sys.exit(f"{result.stderr}`{call}` failed. For spaCy, SPACY_PYTHON must name a Python with en_core_web_sm.")
    return sum(len(text.split()) for text in texts) / float(result.stdout)


def call_speeds(calls, texts, turns):
    """Each call's best of several turns, taken in alternation."""
    return map(max, zip(*([call_speed(call, texts) for call in calls] for _ in range(turns)), strict=True))
