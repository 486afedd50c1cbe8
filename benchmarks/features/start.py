"""What a user waits for before anything is played: help, start-up, compiling and the bundle."""

import numpy as np

import regista

from .bench import API, CLI, Bench, cost_of, fresh, halves, run

SHORTEST_MATCH = ("match", "--option", halves(20))


def time_start(bench: Bench) -> None:
    helps = [
        bench.once(f"`{' '.join(words)}`", CLI, lambda words=words: run(*words)).wall
        for words in (["--help"], ["match", "--help"], ["train", "positioning", "--help"])
    ]
    bench.at_most("`--help`, the slowest (s)", max(helps), 0.3)
    bench.once("`init`", CLI, lambda: run("init", fresh(".yaml")))
    bench.once("`doctor`", CLI, lambda: run("doctor"))
    bench.once("warm start: a match of 20 cycles", CLI, lambda: run(*SHORTEST_MATCH))
    bench.once("load a team", API, lambda: regista.Team(regista.load_team_file()))

    show = ("formation", "show", "4-4-2", "--ball", 17, -9)
    bench.once("`formation show`", CLI, lambda: run(*show))
    bench.once("`formation show`, a picture", CLI, lambda: run(*show, "--out", fresh(".png")))
    formation, chance = regista.load_formation("4-4-2"), np.random.default_rng(bench.seed)

    def place(count: int) -> None:
        for x, y in chance.uniform((-52, -34), (52, 34), (count, 2)):
            regista.positions(formation, regista.Phase.ATTACK, complex(x, y))

    bench.scale("formation positions", API, 1000, "balls", place)


def time_compiling(bench: Bench) -> None:
    cost = cost_of(lambda: run(*SHORTEST_MATCH, NUMBA_CACHE_DIR=str(fresh())))
    bench.note("cold start: compile, and play 20 cycles", CLI, "", cost, "")
    bench.at_most("cold start (s)", cost.wall, 120)


def time_bundle(bench: Bench) -> None:
    archive = fresh(".tar.gz")
    cost = cost_of(lambda: run("bundle", "--out", archive, XDG_CACHE_HOME=str(fresh())))
    bench.note("`bundle`, compiling from nothing", CLI, "", cost, "")
    bench.at_most("the bundle (MB)", archive.stat().st_size / 1e6, 150)
