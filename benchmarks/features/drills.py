"""The trees paper's drill, its training and its experiment."""

from .bench import CLI, Bench, fresh, run


def time_drills(bench: Bench) -> None:
    seed = ("--seed", bench.seed)

    def train(trials: int) -> None:
        sizes = ("--rounds", 1, "--trials", trials, "--test-trials", trials)
        run("train", "drill", *sizes, "--out", fresh(".npz"), *seed)

    def experiment(seeds: int) -> None:
        run("experiment", "trees", "--seeds", seeds, "--trials", 5, *seed)

    bench.scale("`drill`", CLI, 100, "trials", lambda n: run("drill", "--trials", n, *seed))
    bench.scale("`train drill`, one round", CLI, 30, "trials", train)
    bench.scale("`experiment trees`, 5 trials a point", CLI, 1, "seed", experiment)
