"""The positioning experiment as tables and a picture."""

from pathlib import Path

import numpy as np

from ..figures import Table, blank_figure, can_draw, write_tables
from .outcomes import PositioningExperiment


def _budget(result: PositioningExperiment) -> int:
    return result.budget.generations * result.budget.matches


def _stage_ends(result: PositioningExperiment) -> list[int]:
    """The matches played by the end of each point of the curve."""
    budget, stages = result.budget, len(result.outcomes[0].curve) // 2
    lengths = [len(stage) for stage in np.array_split(range(budget.generations), stages)]
    return (np.cumsum(lengths * 2) * budget.matches).tolist()


def caption(result: PositioningExperiment) -> str:
    return (
        f"{_budget(result)} training matches against each opponent, and {result.budget.tests} "
        f"tests. Means of {result.seeds} seeds, 95% intervals."
    )


def tables(result: PositioningExperiment) -> list[Table]:
    head = ["learner", "goal difference", "CPU seconds", "values held"]
    standings = [
        [
            outcome.entrant,
            f"{outcome.goal_difference:+.2f}" if outcome.goal_difference else "-",
            f"{outcome.cpu_seconds:.1f}",
            f"{outcome.table_size.mean:,.0f}",
        ]
        for outcome in result.outcomes
    ]
    ends = _stage_ends(result)
    spans = [f"{start + 1}-{end}" for start, end in zip([0, *ends], ends, strict=False)]
    curves = [[o.entrant, *(f"{point:+.1f}" for point in o.curve)] for o in result.outcomes]
    change = (
        f"Goal difference in training, by matches; the opponent changes after {_budget(result)}"
    )
    return [
        Table("After training against formation positions", head, standings, 1),
        Table(change, ["learner", *spans], curves, 1),
    ]


def _draw_recovery(result: PositioningExperiment, path: Path) -> None:
    figure, ends = blank_figure(3, 1), np.array(_stage_ends(result))
    figure.set_figheight(4.6)
    goals, errors = figure.subplots(1, 2)
    middles = ends - np.diff(ends, prepend=0) / 2
    for place, outcome in enumerate(result.outcomes):
        means, margins = [p.mean for p in outcome.curve], [p.margin for p in outcome.curve]
        shift = 0.004 * ends[-1] * (place - 3)  # so that no bar hides another
        goals.errorbar(middles + shift, means, margins, fmt="o-", ms=3, label=outcome.entrant)
        if any(outcome.surprise):
            played = np.arange(1, len(outcome.surprise) + 1) * result.budget.matches
            errors.plot(played, outcome.surprise, color=f"C{place}")
    for axes, measure in ((goals, "goal difference"), (errors, "mean error of the values")):
        axes.axvline(_budget(result), color="black", linestyle=":")
        axes.set(xlabel="matches (dotted: the opponent changes)", ylabel=measure)
        axes.grid(alpha=0.25)
    errors.set_yscale("log")  # as printed, the mediator diverges
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    figure.suptitle(caption(result), fontsize=10)
    figure.savefig(path, dpi=100)


def write_results(result: PositioningExperiment, folder: Path) -> None:
    write_tables(folder, "Positioning", caption(result), tables(result), result)
    if can_draw():
        _draw_recovery(result, folder / "recovery.png")
