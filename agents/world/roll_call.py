"""Which teammates are on the pitch, by the referee's cards and the coach's word.

One who has long been out of sight may only be far from his place, so that counts for nothing.
"""

from ...soccer.compiled import compiled
from ...soccer.modes import side_index
from ...soccer.percepts import UNKNOWN_TYPE, Card, Percept
from ...soccer.pitch import TEAM_SIZE
from .beliefs import NEVER, World

FEWEST = 7  # as in the laws of the game; a smaller side is a drill, and keeps to its positions


@compiled
def hear_roll_call(world: World, percept: Percept) -> None:
    """The coach gives an absent player no type. Call this before the types are taken over."""
    for i in range(TEAM_SIZE):
        mate, absent = world.mates[i], percept.our_types[i] == UNKNOWN_TYPE
        if absent != (mate.type_id == UNKNOWN_TYPE):
            mate.absent, mate.age = absent, NEVER if absent else mate.age


@compiled
def count_teammates(world: World, percept: Percept) -> None:
    first, keeper = side_index(world.side) * TEAM_SIZE, max(percept.goalie_number - 1, 0)
    world.mates_absent = 0
    for i in range(TEAM_SIZE):
        mate, sent_off = world.mates[i], percept.calls.cards[first + i] == Card.RED
        mate.absent = sent_off or (mate.absent and mate.age > 1)  # or he has been seen again
        mate.lost |= mate.absent
        # A stand-in still looks like a goalie once the real one is back.
        mate.goalie &= i == keeper or not world.mates[keeper].goalie
        world.mates_absent += mate.absent
