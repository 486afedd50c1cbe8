"""`regista formation`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from ..soccer.errors import RegistaError
from .options import Json
from .output import note, print_json, print_table

app = Typer(help="Look at formations.", no_args_is_help=True)


@app.command()
def show(
    formation: Annotated[str, Argument(help="A shipped name, a formation file or a folder.")],
    ball: Annotated[
        tuple[float, float], Option(metavar="X Y", help="The ball; the team attacks toward +x.")
    ] = (0.0, 0.0),
    phase: Annotated[str, Option(help="attack, defence, kick_off, our_restart, ...")] = "attack",
    out: Annotated[Path | None, Option(help="Also draw it, as .png, .svg or .pdf.")] = None,
    as_json: Json = False,
) -> None:
    """Show where the eleven stand for a position of the ball."""
    from ..formations.files import load_formation
    from ..formations.formation import Phase, Role, positions
    from ..formations.picture import draw_formation, text_pitch

    chosen = Phase.__members__.get(phase.upper().replace("-", "_").replace("DEFENSE", "DEFENCE"))
    if chosen is None:
        raise RegistaError(f"--phase {phase}: expected {', '.join(Phase.__members__).lower()}")
    loaded, point = load_formation(formation), complex(*ball)
    homes = positions(loaded, chosen, point)
    roles = [Role(role).name.lower() for role in loaded.roles]
    if out:
        draw_formation(loaded, chosen, point, out)
        note(f"drew {out}")
    if as_json:
        print_json({"positions": [[home.real, home.imag] for home in homes], "roles": roles})
        return
    print(text_pitch(homes, point), end="\n\n")
    rows = [
        (i + 1, roles[i], f"{home.real:.1f}", f"{home.imag:.1f}") for i, home in enumerate(homes)
    ]
    print_table(("shirt", "role", "x", "y"), rows, labels=2)
