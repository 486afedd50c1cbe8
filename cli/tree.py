"""`regista tree`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ..soccer.errors import RegistaError
from .options import Json
from .output import BuildNotes, note, print_json

if TYPE_CHECKING:
    from ..learning.c45.data_files import Names, Table
    from ..learning.named_trees import NamedTrees
    from ..learning.tree_report import Report

app = Typer(help="Fit C4.5 trees to a table, read them and use them.", no_args_is_help=True)

Data = Annotated[Path, Argument(help="A CSV file, or a C4.5 file with its .names beside it.")]
Model = Annotated[Path, Argument(help="Saved trees (.npz), or a file of rules.")]
Role = Annotated[str | None, Option(help="Whose trees, if the file holds several roles'.")]
AsRules = Annotated[bool, Option("--rules", help="Print condition-action rules, not a tree.")]
Save = Annotated[
    Path | None,
    Option(metavar="FILE", help="Save as trees (.npz), or under any other name as rules."),
]
Replace = Annotated[bool, Option("--replace", help="Overwrite --save if it exists.")]
Header = Annotated[
    bool | None,
    Option("--header/--no-header", help="Whether a CSV's first row is names.", show_default=False),
]
Decimal = Annotated[str | None, Option(metavar=".|,", help="A CSV's decimal mark, if in doubt.")]


def _load(path: Path, role: str | None) -> "NamedTrees":
    from ..learning.tree_files import read_trees

    return read_trees(path, role, note)


def _rows(path: Path, names: "Names", header: bool | None, decimal: str | None) -> "Table":
    from ..learning.c45.csv_files import CsvOptions
    from ..learning.c45.tables import read_table

    return read_table(
        path, names, CsvOptions(header, decimal), lambda doubt: note(f"{path}: {doubt}")
    )


def _text(trees: "NamedTrees", as_rules: bool) -> str:
    from ..learning.named_trees import format_trees
    from ..learning.rules import format_rules

    return format_rules(trees) if as_rules else format_trees(trees)


def _check_destination(path: Path, replace: bool, *inputs: Path | None) -> None:
    if path.suffix.lower() in (".csv", ".data", ".names", ".test") or (
        path.exists() and any(path.samefile(each) for each in inputs if each and each.exists())
    ):
        raise RegistaError(f"--save {path}: that is a name for input; use a new .npz or .rules")
    if path.exists() and not replace:
        raise RegistaError(f"{path} exists; choose another --save, or add --replace")


def _save(path: Path, trees: "NamedTrees") -> None:
    from ..learning.tree_files import write_trees

    write_trees(path, trees)
    note(f"saved {path}")


def _errors(errors: int, cases: int) -> str:
    return f"{errors:,} of {cases:,} ({errors / cases:.1%})"


def _summary(report: "Report", names: "Names") -> list[str]:
    discrete = sum(map(bool, names.values))
    lines = [
        f"attributes: {len(names.values) - discrete} continuous, {discrete} discrete",
        f"size: {report.size:,} nodes ({report.unpruned_size:,} before pruning)",
        f"training errors: {_errors(report.train_errors, report.train_cases)}",
    ]
    if report.test_cases:
        lines.append(f"test errors: {_errors(report.test_errors or 0, report.test_cases)}")
    if report.cleansed_rows:
        lines.append(f"rows cleansed away: {report.cleansed_rows:,}")
    return lines


@app.command()
def fit(
    data: Data,
    test: Annotated[Path | None, Option(metavar="FILE", help="Count errors on these rows.")] = None,
    classes: Annotated[
        Path | None, Option(metavar="FILE", help="A YAML tree of classes: fit a hierarchy.")
    ] = None,
    cleanse: Annotated[bool, Option("--cleanse", help="Drop contradicted rows first.")] = False,
    min_cases: Annotated[float, Option(help="A test needs two branches this large.")] = 2,
    confidence: Annotated[float, Option(help="Up to 1; lower prunes harder.")] = 0.25,
    prune: Annotated[bool, Option(help="Prune the tree.")] = True,
    discrete: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Its numbers are categories. Repeatable.")
    ] = None,
    ignore: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Leave it out. Repeatable.")
    ] = None,
    header: Header = None,
    decimal: Decimal = None,
    as_rules: AsRules = False,
    save: Save = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Fit a tree to rows whose last column is the class."""
    from ..learning.c45.csv_files import CsvOptions
    from ..learning.c45.tables import companion_test, read_training_table
    from ..learning.tree_report import doubts, fit_table, read_taxonomy

    if save:
        _check_destination(save, replace, data, test, classes)
    names, train = read_training_table(
        data, CsvOptions(header, decimal, discrete or (), ignore or ())
    )
    for doubt in doubts(names, train):
        note(f"{data}: {doubt}")
    test = test or companion_test(data)
    held_out = _rows(test, names, header, decimal) if test else None
    declared = read_taxonomy(classes, train) if classes else None
    options = {"min_cases": min_cases, "confidence": confidence, "prune": prune}
    with closing(BuildNotes()) as notes:
        notes.begin("C4.5 (first run only) and fitting")
        trees, report = fit_table(names, train, held_out, declared, cleanse, **options)
    if save:
        _save(save, trees)
    if as_json:
        print_json(report._asdict() | ({"rules": _text(trees, True)} if as_rules else {}))
        return
    print(_text(trees, as_rules), end="\n\n")
    for line in _summary(report, names):
        print(f"# {line}" if as_rules else line)  # so that the output is itself a file of rules


@app.command()
def show(
    model: Model,
    role: Role = None,
    as_rules: AsRules = False,
    save: Save = None,
    replace: Replace = False,
) -> None:
    """Print saved trees or rules, or save them in the other form."""
    trees = _load(model, role)
    if save:
        _check_destination(save, replace, model)
        _save(save, trees)
    else:
        print(_text(trees, as_rules))


@app.command()
def predict(
    model: Model,
    data: Data,
    role: Role = None,
    header: Header = None,
    decimal: Decimal = None,
    as_json: Json = False,
) -> None:
    """Print each row's class. If the rows come with classes, count the errors too."""
    from ..learning.named_trees import predict_names
    from ..learning.tree_report import count_errors

    trees = _load(model, role)
    table = _rows(data, trees.names, header, decimal)
    predicted = predict_names(trees, table.rows)
    cases, errors = count_errors(table, predicted)
    if as_json:
        print_json({"classes": predicted, "errors": errors})
        return
    print("\n".join(predicted))
    if cases:
        note(f"errors: {_errors(errors or 0, cases)}")


@app.command()
def explain(
    model: Model,
    data: Data,
    row: Annotated[
        list[int] | None, Option(metavar="N", help="Only this row, counting from 1. Repeatable.")
    ] = None,
    role: Role = None,
    header: Header = None,
    decimal: Decimal = None,
    as_json: Json = False,
) -> None:
    """Print the tests that lead to each row's class."""
    from ..learning.named_trees import explain_decision

    trees = _load(model, role)
    rows = _rows(data, trees.names, header, decimal).rows
    if beyond := [number for number in row or () if not 1 <= number <= len(rows)]:
        raise RegistaError(f"--row {beyond[0]}: {data} has rows 1 to {len(rows)}")
    paths = {n: explain_decision(trees, rows[n - 1]) for n in row or range(1, len(rows) + 1)}
    if as_json:
        print_json([{"row": n, "steps": [s._asdict() for s in path]} for n, path in paths.items()])
        return
    for number, steps in paths.items():
        print(f"row {number}", *steps, sep="\n  ")
