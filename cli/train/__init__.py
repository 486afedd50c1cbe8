"""`regista train`."""

from typer import Typer

from . import drill, outlook, positioning, tactics, trees

app = Typer(help="Learn models by self-play on the built-in simulator.", no_args_is_help=True)
app.command()(outlook.outlook)
app.command()(trees.trees)
app.command()(positioning.positioning)
app.command()(tactics.tactics)
app.command()(drill.drill)
