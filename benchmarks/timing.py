"""Times every feature through each interface, on a small input and on one ten times as large.

    python benchmarks/timing.py --helios 'START COMMAND'    everything, in about 15 minutes
    python benchmarks/timing.py logs trees                  some parts

Run it on a quiet machine, with the dev extras. It prints Markdown, and fails if a target is missed.
A peer that is not installed is left out by name: rcssserver and librcsc's rcgvalidator on PATH,
helios-base by --helios, and Debian's weka.
"""

import argparse
import sys
from contextlib import chdir
from tempfile import TemporaryDirectory

from features import drills, environment, logs, page, self_play, start, training, trees, udp
from features.bench import Bench

PARTS = {
    "start": start.time_start,
    "self-play": self_play.time_self_play,
    "udp": udp.time_udp,
    "logs": logs.time_logs,
    "trees": trees.time_trees,
    "drills": drills.time_drills,
    "training": training.time_training,
    "environment": environment.time_environment,
    "page": page.time_page,
    "compile": start.time_compiling,
    "bundle": start.time_bundle,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--helios", metavar="COMMAND", help="as `regista match` takes it")
    parser.add_argument("--seed", type=int, default=900_000, help="for all matches and data")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {unknown.pop()}")
    bench = Bench(arguments.seed, arguments.helios)
    with TemporaryDirectory() as folder, chdir(folder):
        for name in arguments.parts or PARTS:
            PARTS[name](bench)
    print(bench.report())
    sys.exit(not all(target.holds for target in bench.targets))


if __name__ == "__main__":
    main()
