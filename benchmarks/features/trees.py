"""C4.5, beside scikit-learn's entropy tree and Weka's J48."""

import math
import multiprocessing
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from regista.learning.c45.fit import fit_tree
from regista.learning.class_trees import fit_trees, pack_trees
from regista.learning.descent import choose_label
from regista.learning.estimators import C45Classifier
from regista.learning.hierarchy import MAX_NODES, Hierarchy
from regista.learning.taxonomy import taxonomy
from regista.soccer.compiled import compiled
from regista.soccer.records import Floats, Ints

from .bench import API, CLI, LARGER, Bench, fresh, run, seconds, typical_cost

ATTRIBUTES, CLASSES, ROWS = 9, 63, 10_000
NOISE = 0.3  # the share of labels that are drawn at random
WEKA = Path("/usr/share/java/weka.jar")


@cache
def noisy_rows(count: int, seed: int) -> tuple[Floats, Ints]:
    """Seven main classes of nine subclasses each, with oblique and blurred borders."""
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(count, ATTRIBUTES))
    directions = np.random.default_rng(63).normal(size=(ATTRIBUTES, 16))
    scores = rows @ directions + rng.normal(size=(count, 16))
    labels = 9 * scores[:, :7].argmax(axis=1) + scores[:, 7:].argmax(axis=1)
    random = rng.random(count) < NOISE
    return rows.round(4), np.where(random, rng.integers(CLASSES, size=count), labels)


def j48_seconds(rows: Floats, labels: Ints) -> float:
    """A whole run of J48, less one of ZeroR, which reads the same files and learns nothing."""
    head = ["@relation noisy", *(f"@attribute a{i} numeric" for i in range(ATTRIBUTES))]
    head += [f"@attribute class {{{','.join(map(str, range(CLASSES)))}}}", "@data"]
    with tempfile.TemporaryDirectory() as folder:
        train, test = Path(folder, "train.arff"), Path(folder, "test.arff")
        for path, count in ((train, len(rows)), (test, 1)):
            table = np.column_stack([rows, labels])[:count]
            np.savetxt(path, table, "%g", ",", header="\n".join(head), comments="")

        def learn(learner: str) -> float:
            java = ["java", "-Xmx3g", "-XX:+UseSerialGC", "-cp", str(WEKA)]
            options = ["-t", str(train), "-T", str(test), "-o", "-v"]
            start = os.times().children_user
            command = [*java, f"weka.classifiers.{learner}", *options]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            return os.times().children_user - start

        return learn("trees.J48") - learn("rules.ZeroR")


def _kilobytes(field: str) -> int:
    status = Path("/proc/self/status").read_text(encoding="ascii")
    return int(status.partition(f"{field}:")[2].split()[0])


def _cost_of_fit(count: int, seed: int) -> tuple[float, float]:
    """CPU seconds, and the megabytes that the fit adds at its peak (Linux only)."""
    fit_tree(*noisy_rows(1000, seed), CLASSES)
    rows, labels = noisy_rows(count, seed)
    Path("/proc/self/clear_refs").write_text("5", encoding="ascii")  # forget the peak so far
    before = _kilobytes("VmRSS")
    cost = typical_cost(lambda: fit_tree(rows, labels, CLASSES))
    return cost.cpu, (_kilobytes("VmHWM") - before) / 1024


def _time_growth(bench: Bench) -> None:
    sizes = (LARGER * ROWS, LARGER**2 * ROWS)
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as new_process:
        small, large = (new_process.apply(_cost_of_fit, (size, bench.seed)) for size in sizes)
    costs = (f"({seconds(cpu)}), {megabytes:.0f} MB" for cpu, megabytes in (small, large))
    bench.note("C4.5's fit, and its memory", API, f"{sizes[0]:,} rows", *costs)
    n_log_n = round(LARGER * math.log(sizes[1], sizes[0]))
    bench.at_most("C4.5's time, on ten times the rows", large[0] / small[0], n_log_n)
    bench.at_most("C4.5's memory, on ten times the rows", large[1] / small[1], n_log_n)


@compiled
def _decide_all(trees: Hierarchy, rows: Floats, out: Ints) -> None:
    for i in range(len(rows)):
        out[i] = choose_label(trees, 0, rows[i])


def _time_decision(bench: Bench) -> None:
    classes = taxonomy({f"main {m}": list(range(9 * m, 9 * m + 9)) for m in range(7)})
    trees = pack_trees(fit_trees(*noisy_rows(MAX_NODES, bench.seed), classes))
    rows, _ = noisy_rows(1_000_000, bench.seed + 1)
    out = np.zeros(len(rows), np.int64)
    _decide_all(trees, rows[:1], out)
    cost = typical_cost(lambda: _decide_all(trees, rows, out))
    bench.at_most("a compiled decision of the hierarchy (µs)", 1e6 * cost.cpu / len(rows), 1)


def _time_commands(bench: Bench) -> None:
    tables, models = {}, {}
    header = ",".join([*(f"a{i}" for i in range(ATTRIBUTES)), "class"])
    for count in (ROWS, LARGER * ROWS):
        tables[count], models[count] = fresh(".csv"), fresh(".npz")
        table = np.column_stack(noisy_rows(count, bench.seed))
        np.savetxt(tables[count], table, "%g," * ATTRIBUTES + "c%d", header=header, comments="")
    jobs = {
        "`tree fit`, from CSV": lambda n: ("fit", tables[n], "--save", models[n], "--replace"),
        "`tree show --rules`": lambda n: ("show", models[n], "--rules"),
        "`tree predict`": lambda n: ("predict", models[n], tables[n]),
        "`tree explain`": lambda n: ("explain", models[n], tables[n], "--row", n),
    }
    for feature, words in jobs.items():
        bench.scale(feature, CLI, ROWS, "rows", lambda n, words=words: run("tree", *words(n)))


def time_trees(bench: Bench) -> None:
    def rows(count: int) -> tuple[Floats, Ints]:
        return noisy_rows(count, bench.seed)

    rows(LARGER * ROWS)
    ours, theirs = C45Classifier(), DecisionTreeClassifier(criterion="entropy", random_state=0)
    c45 = bench.scale("`C45Classifier.fit`", API, ROWS, "rows", lambda n: ours.fit(*rows(n)))
    peer = bench.scale(
        "scikit-learn's entropy tree", API, ROWS, "rows", lambda n: theirs.fit(*rows(n))
    )
    bench.at_least("C4.5's fit, in times scikit-learn's speed", peer.cpu / c45.cpu, 4)
    if bench.has("weka", WEKA.exists()):
        j48 = [j48_seconds(*rows(count)) for count in (ROWS, LARGER * ROWS)]
        costs = (f"({seconds(cpu)})" for cpu in j48)
        bench.note("Weka's J48, less reading", "Java", f"{ROWS:,} rows", *costs)
        bench.at_least("C4.5's fit, in times J48's speed", j48[1] / c45.cpu, 20)
    for name, tree in {"`C45Classifier.predict`": ours, "scikit-learn predicts": theirs}.items():
        bench.scale(name, API, ROWS, "rows", lambda n, tree=tree: tree.predict(rows(n)[0]))
    _time_commands(bench)
    _time_growth(bench)
    _time_decision(bench)
