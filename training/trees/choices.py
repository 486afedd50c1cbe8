"""Who really makes the on-ball choices: the chooser, or a rule that comes before or after it.

The count is made from outside, between cycles, so an ordinary match pays nothing for it.
"""

from dataclasses import dataclass
from enum import IntEnum

from ...agents.mind import Mind
from ...agents.trace import Reason
from ...agents.world.questions import can_kick
from ...soccer.compiled import compiled
from ...soccer.modes import Mode
from ...soccer.records import Ints


class Cause(IntEnum):
    """What settled a cycle in which a player could kick the ball."""

    CHOSEN = 0
    SINGLE_OPTION = 1  # there was nothing to choose between
    GOALIE_RULE = 2  # such as a catch
    SECOND_TOUCH = 3  # the taker of a restart must leave the ball alone
    OTHER_RULE = 4  # a stage that draws up no shortlist
    # At restarts
    RESTART_CHOSEN = 5
    RESTART_SINGLE_OPTION = 6
    RESTART_WAIT = 7  # the choice was thought poor, and the taker waited for a better one


@dataclass(frozen=True)
class Choices:
    """Cycles on the ball, by what settled them."""

    share: float  # of those in open play, that the chooser settled
    open_play: dict[str, int]
    restarts: dict[str, int]


@compiled
def _open_play_cause(mind: Mind) -> Cause:
    if mind.shortlist.fresh:
        return Cause.CHOSEN if mind.shortlist.count > 1 else Cause.SINGLE_OPTION
    if mind.plan.took_restart:
        return Cause.SECOND_TOUCH
    return Cause.GOALIE_RULE if mind.world.me.goalie else Cause.OTHER_RULE


@compiled
def count_choice(mind: Mind, counts: Ints) -> None:
    """After the player has decided. `counts` has a place for each `Cause`."""
    world, shortlist = mind.world, mind.shortlist
    if world.mode == Mode.PLAY_ON:
        if can_kick(world) and world.me.frozen == 0:
            counts[_open_play_cause(mind).value] += 1
    elif shortlist.fresh:
        cause = Cause.RESTART_CHOSEN if shortlist.count > 1 else Cause.RESTART_SINGLE_OPTION
        counts[cause.value] += 1
    elif mind.plan.cycle == world.cycle and mind.why.reason == Reason.WAIT_FOR_TEAMMATES:
        counts[Cause.RESTART_WAIT.value] += 1


def summarise_choices(counts: Ints) -> Choices:
    named = [(cause.name.lower().removeprefix("restart_"), int(counts[cause])) for cause in Cause]
    open_play, restarts = dict(named[: Cause.RESTART_CHOSEN]), dict(named[Cause.RESTART_CHOSEN :])
    return Choices(open_play["chosen"] / max(sum(open_play.values()), 1), open_play, restarts)
