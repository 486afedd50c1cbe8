"""The trainers, cut down to a round or a few, and how they use a second core."""

import regista

from .bench import API, CLI, Bench, cost_of, fresh, halves, run

SHORT = 600  # cycles, where a trainer lets matches be shortened
OPTIONS = [halves(SHORT)]


def time_training(bench: Bench) -> None:
    file = regista.load_team_file()

    def command(*words: object) -> None:
        run(*words, "--seed", bench.seed)

    def train(what: str, *sizes: object) -> None:
        command("train", what, *sizes, "--out", fresh("" if what == "tactics" else ".npz"))

    def schedule(rounds: int, matches: int, jobs: int | None = None) -> regista.Schedule:
        return regista.Schedule(rounds, matches, bench.seed, jobs)

    def positioning(plan: regista.Schedule, options: list[str]) -> None:
        regista.train_positioning(
            file, fresh(".npz"), plan, regista.Regime(series=0, options=options)
        )

    def tactics(generations: int) -> None:
        tuning = regista.Tuning(population=4, series=0, options=OPTIONS)
        regista.train_tactics(file, fresh(), schedule(generations, 2), tuning)

    short = ("--option", *OPTIONS, "--series", 0)
    unit = f"generation of 6 matches of {SHORT} cycles"
    bench.scale(
        "`train positioning`",
        CLI,
        1,
        unit,
        lambda n: train("positioning", "--generations", n, *short),
    )
    bench.scale("`train positioning`", API, 1, unit, lambda n: positioning(schedule(n, 6), OPTIONS))
    one, two = (cost_of(lambda j=j: positioning(schedule(4, 6, j), [])).wall for j in (1, 2))
    bench.at_least("training with two workers, in times one", one / two, 1.8)

    unit = f"generation of 8 matches of {SHORT} cycles"
    few = ("--population", 4, *short)
    bench.scale(
        "`train tactics`", CLI, 1, unit, lambda n: train("tactics", "--generations", n, *few)
    )
    bench.scale("`train tactics`", API, 1, unit, tactics)

    for what, trainer in (("outlook", regista.train_outlook), ("trees", regista.train_trees)):
        jobs = {
            CLI: lambda n, what=what: train(what, "--rounds", 1, "--matches", n),
            API: lambda n, trainer=trainer: trainer(file, fresh(".npz"), schedule(1, n)),
        }
        for interface, job in jobs.items():
            bench.scale(f"`train {what}`, one round", interface, 2, "matches", job)

    def experiment(generations: int) -> None:
        sizes = ("--seeds", 1, "--generations", generations, "--matches", 1, "--tests", 0)
        command("experiment", "positioning", *sizes, "--option", *OPTIONS)

    bench.scale("`experiment positioning`", CLI, 1, f"generation of {SHORT} cycles", experiment)
