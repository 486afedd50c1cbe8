"""A team ready to play: its file, formation and models loaded, and its stages compiled."""

import copy
import hashlib
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import asdict, replace
from numba.core.errors import NumbaError

from ..config.team import TeamFile
from ..formations.files import load_formation
from ..formations.formation import Formation, Phase
from ..learning.hierarchy import load_hierarchy
from ..learning.q_model import QModel, Setting, blank_model, install, load_q_model
from ..soccer.chance import seed_dice
from ..soccer.compiled import address_of
from ..soccer.errors import RegistaError
from ..soccer.records import new, raw_bytes
from .mind import Mind, Playbook, Stage
from .on_ball.duels import ATTRIBUTES, TREES, VERDICTS
from .on_ball.outlook_file import load_outlook
from .paper.in_match import move_as_taught, play_ball_as_taught
from .paper.trees import enrol
from .stages import StageFunction, stage_function
from .users_code import users_function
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


def _element_name(reference: str) -> str:
    """A user's module goes by its function's name, so that its file may move."""
    return reference.rpartition(":")[2]


def _attack_digest(formation: Formation) -> str:
    attack = formation.shapes[Phase.ATTACK]
    drawn = (formation.roles, attack.balls.round(2) + 0j, attack.players.round(2) + 0j)
    return hashlib.sha256(b"".join(part.tobytes() for part in drawn)).hexdigest()[:12]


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
        playbook.outlook = load_outlook(file.on_ball.outlook)
        playbook.learned_positions = file.off_ball.learner != "formation"
        if file.on_ball.chooser == "trees":
            playbook.trees = load_hierarchy(file.on_ball.model, TREES, ATTRIBUTES, len(VERDICTS))
        self.setting = Setting(file.off_ball.learner, preset, _attack_digest(playbook.formation))
        self._take_model(self._read_model())
        self._world = new_world()
        self.link(self.file, on_progress or (lambda _: None))

    def _read_model(self) -> QModel:
        off_ball = self.file.off_ball
        names = [_element_name(module) for module in off_ball.modules]
        if off_ball.model and self.playbook.learned_positions:
            return load_q_model(off_ball.model, self.setting, names)
        return blank_model(off_ball.learner, names)

    def _take_model(self, model: QModel) -> None:
        self.model = model
        self.tables = install(model, self.setting.preset, self.playbook.q_table)

    def with_model(self, model: QModel) -> "Team":
        """The same team with other positioning tables, over the same elements."""
        team = copy.copy(self)
        team.playbook = new(Playbook)
        raw_bytes(team.playbook)[:] = raw_bytes(self.playbook)
        team._take_model(model)
        return team

    def link(self, file: TeamFile, on_progress: Callable[[str], None] = lambda _: None) -> None:
        """Compile the code that `file` names, and note its addresses in this process."""
        functions = {stage: stage_function(file, stage) for stage in Stage}
        for stage, function in functions.items():
            name = stage.name.lower()
            on_progress(f"the {name} stage ({stage + 1} of {len(Stage)})")
            self.playbook.stages[stage] = self._address(function, getattr(file.stages, name))
        for reference in file.off_ball.users_modules():
            bit = self.model.elements.index(_element_name(reference))
            self.playbook.elements[bit] = self._address(users_function(reference), reference)
        if file.on_ball.vocabulary == "paper":
            self._link_pupils()

    def _address(self, function: StageFunction, reference: str | None = None) -> int:
        """`reference` names the function if it is a user's own."""
        try:
            return address_of(function, new(Mind), self.playbook)
        except (NumbaError, KeyError, TypeError) as error:
            if not reference:
                raise
            complaint = _first_complaint(error)
            raise RegistaError(f"{reference} does not compile: {complaint}") from error

    def _link_pupils(self) -> None:
        stages, pupils = self.playbook.stages, self.playbook.pupils
        pupils.on_ball, pupils.win_ball = stages[Stage.ON_BALL], stages[Stage.WIN_BALL]
        stages[Stage.ON_BALL] = self._address(play_ball_as_taught)
        stages[Stage.WIN_BALL] = self._address(move_as_taught)

    def prepare(self, mind: Mind, *seed: int) -> None:
        """Give a fresh mind the stored model and dice of its own."""
        mind.world, mind.tables = self._world, self.tables
        seed_dice(mind.dice, *seed)

    def new_mind(self, seed: int = 0) -> Mind:
        mind = new(Mind)
        self.prepare(mind, seed)
        return mind
