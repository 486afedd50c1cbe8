"""`regista train`."""

from typer import Typer

from . import train_outlook, train_positioning, train_tactics, train_trees

app = Typer(help="Learn models by self-play on the built-in simulator.", no_args_is_help=True)
app.command()(train_outlook.outlook)
app.command()(train_trees.trees)
app.command()(train_positioning.positioning)
app.command()(train_tactics.tactics)
