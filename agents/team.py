"""A team ready to play: its file, formation and models loaded, and its stages compiled."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import asdict, replace
from numba.core.errors import NumbaError

from ..config.team import TeamFile
from ..formations.files import load_formation
from ..learning.hierarchy import load_hierarchy
from ..learning.q_tables import blank_tables, load_tables
from ..soccer.chance import seed_dice
from ..soccer.compiled import address_of
from ..soccer.errors import RegistaError
from ..soccer.records import new
from .mind import Mind, Playbook, Stage
from .on_ball.duels import ATTRIBUTES, TREES, VERDICTS
from .paper.in_match import move_as_taught, play_ball_as_taught
from .paper.trees import enrol
from .stages import stage_function
from .world.beliefs import new_world


def _fill(record: object, settings: Struct) -> None:
    for name, value in asdict(settings).items():
        setattr(record, name, value)


def _first_complaint(error: Exception) -> str:
    """numba explains at length; keep what it could not do, and where."""
    if isinstance(error, KeyError):
        return f"no record has a field {error}"
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    causes = [line for line in lines if not line.startswith("Failed in")]
    places = [line for line in lines if line.startswith("File ")]
    return " ".join([*places[:1], causes[0].partition(" of type Record(")[0][:200]])


class Team:
    def __init__(self, file: TeamFile, on_progress: Callable[[str], None] | None = None) -> None:
        self.file = file
        self.playbook = playbook = new(Playbook)
        if file.on_ball.vocabulary == "paper":
            enrol(playbook.pupils, file.on_ball.model, file.on_ball.roles)
            file = replace(file, on_ball=replace(file.on_ball, model="trees"))  # for the others
        preset = file.off_ball.resolved_preset()
        _fill(playbook.tactics, file.tactics)
        _fill(playbook.preset, preset)
        playbook.formation = load_formation(file.formation)
        playbook.learned_positions = file.off_ball.learner == "ammql"
        if file.on_ball.chooser == "trees":
            playbook.trees = load_hierarchy(file.on_ball.model, TREES, ATTRIBUTES, len(VERDICTS))
        model = file.off_ball.model if playbook.learned_positions else None
        self.tables = load_tables(model, preset) if model else blank_tables(preset)
        self._world = new_world()
        self._link_stages(on_progress or (lambda _: None))
        if file.on_ball.vocabulary == "paper":
            self._link_pupils()

    def _link_pupils(self) -> None:
        stages, pupils, mind = self.playbook.stages, self.playbook.pupils, new(Mind)
        pupils.on_ball, pupils.win_ball = stages[Stage.ON_BALL], stages[Stage.WIN_BALL]
        stages[Stage.ON_BALL] = address_of(play_ball_as_taught, mind, self.playbook)
        stages[Stage.WIN_BALL] = address_of(move_as_taught, mind, self.playbook)

    def _link_stages(self, on_progress: Callable[[str], None]) -> None:
        functions = {stage: stage_function(self.file, stage) for stage in Stage}
        mind = new(Mind)
        for stage, function in functions.items():
            name = stage.name.lower()
            on_progress(f"the {name} stage ({stage + 1} of {len(Stage)})")
            try:
                self.playbook.stages[stage] = address_of(function, mind, self.playbook)
            except (NumbaError, KeyError, TypeError) as error:
                if not (reference := getattr(self.file.stages, name)):
                    raise
                complaint = _first_complaint(error)
                raise RegistaError(
                    f"the stage {reference} does not compile: {complaint}"
                ) from error

    def prepare(self, mind: Mind, *seed: int) -> None:
        """Give a fresh mind the stored model and dice of its own."""
        mind.world, mind.tables = self._world, self.tables
        seed_dice(mind.dice, *seed)

    def new_mind(self, seed: int = 0) -> Mind:
        mind = new(Mind)
        self.prepare(mind, seed)
        return mind
