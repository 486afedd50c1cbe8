"""The trees experiment as tables and pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...matches.averages import Estimate
from ..figures import Table, blank_figure, write_tables
from .experiment import METHODS, SPLITS, Experiment

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SPLIT_TITLES = {"episode": "split by episode", "row": "split by row, as in the paper (leaky)"}


def _sizes(result: Experiment) -> list[int]:
    return sorted({column.demonstrations for column in result.performance})


def _roles(result: Experiment) -> list[str]:
    return list(dict.fromkeys(point.role for point in result.recognition))


def _curve(result: Experiment, role: str, method: object, split: str) -> list[Estimate]:
    key = (role, str(method), split)
    return [p.percent for p in result.recognition if (p.role, p.method, p.split) == key]


def _row_counts(result: Experiment, role: str) -> list[str]:
    counts = {p.demonstrations: p.rows for p in result.recognition if p.role == role}
    return [f"{count:,.0f}" for count in counts.values()]


def _outcome(result: Experiment, method: object, outcome: str) -> list[Estimate]:
    return [c.outcomes[outcome] for c in result.performance if c.method == str(method)]


def caption(result: Experiment) -> str:
    return f"Demonstrator: {result.demonstrator}. Means of {result.seeds} seeds, 95% intervals."


def tables(result: Experiment) -> list[Table]:
    sizes, found = [str(size) for size in _sizes(result)], []
    for role in _roles(result):
        rows = [["rows", "", *_row_counts(result, role)]] + [
            [str(how), f"by {split}" + " (leaky)" * (split == "row")]
            + [f"{point:.1f}" for point in _curve(result, role, how, split)]
            for split in SPLITS
            for how in METHODS
        ]
        title = f"Figure 4, {role}: % of unseen rows labelled exactly, by demonstrations"
        found.append(Table(title, ["method", "split", *sizes], rows, 2))
    rows = [
        [str(how), outcome, *(f"{mean:.1f}" for mean in _outcome(result, how, outcome))]
        for how in METHODS
        for outcome in result.performance[0].outcomes
    ]
    title = f"Table 3: outcomes of {result.trials} trials, by demonstrations"
    found.append(Table(title, ["method", "outcome", *sizes], rows, 2))
    gaps = result.differences
    rows = [[name, *(f"{gap:+.1f}" for gap in pair.values())] for name, pair in gaps.items()]
    head = ["measure", *next(iter(gaps.values()))]
    return [*found, Table("Paired differences, over all sizes", head, rows, 1)]


def _draw_methods(axes: "Axes", sizes: list[int], curves: Sequence[list[Estimate]]) -> None:
    for place, (method, curve) in enumerate(zip(METHODS, curves, strict=True)):
        axes.errorbar(
            [size + 0.15 * (place - 1.5) for size in sizes],  # so that no bar hides another
            [point.mean for point in curve],
            [point.margin for point in curve],
            fmt=("o" if method.hierarchy else "s") + ("--" if method.cleansed else "-"),
            color="#0072b2" if method.hierarchy else "#d55e00",
            markerfacecolor="white" if method.cleansed else None,
            markersize=4,
            linewidth=1.2,
            label=str(method),
        )
    axes.set_xticks(sizes)
    axes.grid(alpha=0.25)


def _save(figure: "Figure", result: Experiment, path: Path) -> None:
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=len(METHODS), frameon=False)
    figure.suptitle(caption(result), fontsize=10, wrap=True)
    figure.savefig(path, dpi=100)


def _draw_figure_4(result: Experiment, path: Path) -> None:
    roles, sizes = _roles(result), _sizes(result)
    figure = blank_figure(len(SPLITS), len(roles))
    grid = figure.subplots(len(roles), len(SPLITS), sharey="row", squeeze=False)
    for role, row in zip(roles, grid, strict=True):
        ticks = [f"{n} ({rows})" for n, rows in zip(sizes, _row_counts(result, role), strict=True)]
        for split, axes in zip(SPLITS, row, strict=True):
            _draw_methods(axes, sizes, [_curve(result, role, how, split) for how in METHODS])
            axes.set_title(f"{role}, {SPLIT_TITLES[split]}", fontsize=10)
            axes.set(xticklabels=ticks, xlabel="successful demonstrations (rows)")
        row[0].set_ylabel("recognition (%)")
    _save(figure, result, path)


def _draw_table_3(result: Experiment, path: Path) -> None:
    outcomes = list(result.performance[0].outcomes)
    figure = blank_figure(len(outcomes))
    row = figure.subplots(1, len(outcomes), sharey=True, squeeze=False)[0]
    for outcome, axes in zip(outcomes, row, strict=True):
        _draw_methods(axes, _sizes(result), [_outcome(result, how, outcome) for how in METHODS])
        axes.set(title=outcome, xlabel="successful demonstrations", ylim=(0, result.trials))
    row[0].set_ylabel(f"trials out of {result.trials}")
    _save(figure, result, path)


def write_results(result: Experiment, folder: Path) -> None:
    write_tables(folder, result.drill, caption(result), tables(result), result)
    _draw_figure_4(result, folder / "figure-4.png")
    _draw_table_3(result, folder / "table-3.png")
