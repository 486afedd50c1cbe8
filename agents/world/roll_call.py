"""Which teammates are in the match, by the referee's cards and the coach's word.

Our own eyes cannot tell: one who is long out of sight may only be far from his place, and
rcssserver may leave one whose process has died standing on the pitch.
"""

from ...soccer.compiled import compiled
from ...soccer.modes import side_index
from ...soccer.percepts import UNKNOWN_TYPE, Card, Percept
from ...soccer.pitch import TEAM_SIZE
from .beliefs import World

FEWEST = 7  # as in the laws of the game; a smaller side is a drill, and keeps to its positions


@compiled
def count_teammates(world: World, percept: Percept) -> None:
    first, keeper = side_index(world.side) * TEAM_SIZE, max(percept.goalie_number - 1, 0)
    world.mates_absent = 0
    for i in range(TEAM_SIZE):
        mate, sent_off = world.mates[i], percept.calls.cards[first + i] == Card.RED
        mate.absent = sent_off or percept.our_types[i] == UNKNOWN_TYPE  # as the coach puts it
        mate.lost |= mate.absent
        # A stand-in still looks like a goalie once the real one is back.
        mate.goalie &= i == keeper or not world.mates[keeper].goalie
        world.mates_absent += mate.absent
