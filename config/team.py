"""What a team file holds."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, convert, field, to_builtins
from msgspec.structs import astuple

from .presets import OUR_ELEMENTS, PRESETS, Preset
from .tactics import Tactics


def _means(meaning: str) -> Meta:
    return Meta(description=meaning)


class OnBall(Struct, forbid_unknown_fields=True, kw_only=True):
    vocabulary: Annotated[
        Literal["match", "paper"],
        _means("With `paper`, `model` is from `regista train drill`, and plays off the ball too."),
    ] = "match"
    roles: Annotated[str, _means("The shirts that play the paper's trees.")] = "OP1=10, OP2=11"
    chooser: Annotated[
        Literal["trees", "planner", "top-score"], _means("What chooses among the options.")
    ]
    model: Annotated[str, _means("The trees: `trees` ships, or a file from `regista train trees`.")]
    outlook: Annotated[
        str | None,
        _means("`outlook` ships, or a file from `regista train outlook`; null is unfitted."),
    ]


class OffBall(Struct, forbid_unknown_fields=True):
    learner: Annotated[
        Literal["ammql", "mql", "amql", "monolithic", "formation"], _means("What places attackers.")
    ]
    preset: Annotated[Literal["match", "paper", "as-printed"], _means("The learner's formulation.")]
    model: Annotated[
        str | None,
        _means("`positioning` ships, or a file from `regista train positioning`; null is blank."),
    ]
    modules: Annotated[
        list[str], _means("What the learner sees: any of ours, and your own `module:function`.")
    ] = field(default_factory=lambda: list(OUR_ELEMENTS))
    settings: Annotated[dict[str, Any], _means("Changes to the preset, such as `window: 20`.")] = {}

    def resolved_preset(self) -> Preset:
        fixed = {} if self.learner == "ammql" else {"mediator_rate": 0.0}
        return convert(to_builtins(PRESETS[self.preset]) | self.settings | fixed, Preset)

    def users_modules(self) -> list[str]:
        return [name for name in self.modules if name not in OUR_ELEMENTS]


class Stages(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Each is `module:function`, to run in place of ours."""

    perceive: Annotated[str | None, _means("Updates the world model.")] = None
    on_ball: Annotated[str | None, _means("Acts when the ball is kickable.")] = None
    choose: Annotated[str | None, _means("Picks one option from the shortlist.")] = None
    win_ball: Annotated[str | None, _means("Tackles or intercepts, or leaves it to others.")] = None
    off_ball: Annotated[str | None, _means("Moves when a teammate has the ball.")] = None
    defend: Annotated[str | None, _means("Moves when an opponent has the ball.")] = None
    goalie: Annotated[str | None, _means("Keeps goal in open play.")] = None
    restart: Annotated[str | None, _means("Acts while play is stopped.")] = None
    shoot_out: Annotated[str | None, _means("Acts in the penalty shoot-out.")] = None
    look: Annotated[str | None, _means("Sets neck, view width and focus.")] = None
    talk: Annotated[str | None, _means("Speaks, and chooses whom to listen to.")] = None


class TeamFile(Struct, forbid_unknown_fields=True):
    name: Annotated[str, _means("Up to 15 letters, digits, - and _.")]
    formation: Annotated[str, _means("4-3-3, 4-4-2, or a formation file or folder.")]
    vision: Annotated[
        Literal["gaussian", "quantised"], _means("Servers before 19 have only quantised vision.")
    ]
    on_ball: OnBall
    off_ball: OffBall
    stages: Annotated[Stages, _means("Your own `module:function` in place of a stage.")]
    tactics: Tactics

    def users_code(self) -> list[str]:
        """Each `module:function` that the team runs."""
        return [*filter(None, astuple(self.stages)), *self.off_ball.users_modules()]
