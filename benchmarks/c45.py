"""C4.5's speed, in CPU seconds on one core.

python benchmarks/c45.py peers     beside scikit-learn, and Weka's J48 (`apt install weka`)
python benchmarks/c45.py growth    time and memory from 100,000 to 1,000,000 rows
python benchmarks/c45.py decision  one compiled decision
"""

import argparse
import math
import multiprocessing
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np

from regista.learning.c45.fit import fit_tree
from regista.learning.class_trees import fit_trees, pack_trees
from regista.learning.descent import choose_label
from regista.learning.hierarchy import MAX_NODES, Hierarchy
from regista.learning.taxonomy import taxonomy
from regista.soccer.compiled import compiled
from regista.soccer.records import Floats, Ints

ATTRIBUTES, CLASSES, RUNS = 9, 63, 3
NOISE = 0.3  # the share of labels that are drawn at random
WEKA = "/usr/share/java/weka.jar"


def noisy_rows(count: int, seed: int = 0) -> tuple[Floats, Ints]:
    """Seven main classes of nine subclasses each, with oblique and blurred borders."""
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(count, ATTRIBUTES))
    directions = np.random.default_rng(63).normal(size=(ATTRIBUTES, 16))
    scores = rows @ directions + rng.normal(size=(count, 16))
    labels = 9 * scores[:, :7].argmax(axis=1) + scores[:, 7:].argmax(axis=1)
    random = rng.random(count) < NOISE
    return rows.round(4), np.where(random, rng.integers(CLASSES, size=count), labels)


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def j48_seconds(rows: Floats, labels: Ints) -> float:
    """A whole run of J48, less one of ZeroR, which reads the same files and learns nothing."""
    head = ["@relation noisy", *(f"@attribute a{i} numeric" for i in range(ATTRIBUTES))]
    head += [f"@attribute class {{{','.join(map(str, range(CLASSES)))}}}", "@data"]
    with tempfile.TemporaryDirectory() as folder:
        train, test = Path(folder, "train.arff"), Path(folder, "test.arff")
        for path, count in ((train, len(rows)), (test, 1)):
            table = np.column_stack([rows, labels])[:count]
            np.savetxt(path, table, "%g", ",", header="\n".join(head), comments="")

        def run(learner: str) -> float:
            java = ["java", "-Xmx3g", "-XX:+UseSerialGC", "-cp", WEKA]
            options = ["-t", str(train), "-T", str(test), "-o", "-v"]
            start = os.times().children_user
            command = [*java, f"weka.classifiers.{learner}", *options]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            return os.times().children_user - start

        return run("trees.J48") - run("rules.ZeroR")


def peers() -> None:
    from sklearn.tree import DecisionTreeClassifier

    rows, labels = noisy_rows(100_000)
    print(f"{len(fit_tree(rows, labels, CLASSES).nodes):,} nodes after pruning")
    entropy_tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    learners = {
        "Regista": lambda: cpu_seconds(lambda: fit_tree(rows, labels, CLASSES)),
        "scikit-learn": lambda: cpu_seconds(lambda: entropy_tree.fit(rows, labels)),
        "J48": lambda: j48_seconds(rows, labels),
    }
    runs = np.array([[timed() for timed in learners.values()] for _ in range(RUNS)])
    for name, seconds in zip(learners, runs.T, strict=True):
        ratio = median(seconds) / median(runs[:, 0])
        print(f"{name:13}{median(seconds):7.2f} s  x{ratio:<5.1f} runs: {seconds.round(2)}")


def _kilobytes(field: str) -> int:
    status = Path("/proc/self/status").read_text(encoding="ascii")
    return int(status.partition(f"{field}:")[2].split()[0])


def _cost_of_fit(count: int) -> tuple[float, float]:
    """Seconds, and the megabytes that the fit adds at its peak (Linux only)."""
    fit_tree(*noisy_rows(1000), CLASSES)
    rows, labels = noisy_rows(count)
    Path("/proc/self/clear_refs").write_text("5", encoding="ascii")  # forget the peak so far
    before = _kilobytes("VmRSS")
    seconds = median(cpu_seconds(lambda: fit_tree(rows, labels, CLASSES)) for _ in range(RUNS))
    return seconds, (_kilobytes("VmHWM") - before) / 1024


def growth() -> None:
    for count in (100_000, 1_000_000):
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            seconds, megabytes = fresh.apply(_cost_of_fit, (count,))
        each = 1e9 * seconds / (count * math.log2(count))
        print(f"{count:9,} rows {seconds:6.2f} s {megabytes:5.0f} MB {each:5.0f} ns per n log2 n")


@compiled
def _decide_all(trees: Hierarchy, rows: Floats, out: Ints) -> None:
    for i in range(len(rows)):
        out[i] = choose_label(trees, 0, rows[i])


def decision() -> None:
    classes = taxonomy({f"main {m}": list(range(9 * m, 9 * m + 9)) for m in range(7)})
    model = fit_trees(*noisy_rows(MAX_NODES), classes)
    trees, (rows, out) = pack_trees(model), noisy_rows(1_000_000, seed=1)
    _decide_all(trees, rows[:1], out)
    seconds = cpu_seconds(lambda: _decide_all(trees, rows, out))
    print(f"{1e6 * seconds / len(rows):.2f} µs a decision, by {model.size:,} nodes in 8 trees")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peers, growth, decision)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
