"""AMMQL's presets: a switch for each way in which they differ. docs/positioning.md says why."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from .tactics import between

# The paper's six, in its order.
OUR_ELEMENTS = (
    "teammate_from_ball",
    "opponent_from_ball",
    "agent_from_ball",
    "teammate_from_destination",
    "opponent_from_destination",
    "agent_from_destination",
)


class Preset(Struct, forbid_unknown_fields=True):
    q_rate: Annotated[float, between(0, 1, "The modules' learning rate; 0 means 1/visits.")]
    mediator_rate: Annotated[float, between(0, 1, "The mediator's learning rate.")]
    memory: Annotated[int, between(0, 20_000, "Most visits that a value counts for in pooling.")]
    discount: Annotated[float, between(0, 1, "Gamma, applied once a decision.")]
    initial_q: Annotated[float, between(-100, 100, "The value of an untried choice.")]
    exploration: Annotated[float, between(0, 1, "Chance of a random destination in a match.")]
    window: Annotated[int, between(1, 300, "Cycles for which a decision is held.")]
    phi: Annotated[float, between(1, 100, "The bound on the paper's reward in play.")]
    goal_reward: Annotated[float, between(0, 1000, "R0 for a goal.")]
    openness_reward: Annotated[float, between(0, 100, "Weight of being free for a good pass.")]
    running_cost: Annotated[float, between(0, 10, "For each metre to the destination.")]
    straying_cost: Annotated[float, between(0, 10, "For each square metre off the formation.")]
    adapting: bool  # each player goes on learning during a match
    repaired_mediator: bool  # shift Q for equation 4, scale the reward and floor the weights
    describe_candidates: bool  # offsets from the formation, judged without an action index
    advantage_reward: bool  # the three weights above, in place of equation 7


AS_PRINTED = Preset(
    q_rate=0.1,
    mediator_rate=0.1,
    memory=20_000,
    discount=0.9,
    initial_q=0.1,
    exploration=0.1,
    window=25,
    phi=10.0,
    goal_reward=100.0,
    openness_reward=0.0,
    running_cost=0.0,
    straying_cost=0.0,
    adapting=True,
    repaired_mediator=False,
    describe_candidates=False,
    advantage_reward=False,
)
PAPER = replace(AS_PRINTED, repaired_mediator=True)
MATCH = replace(
    PAPER,
    q_rate=0.0,
    memory=20,
    discount=0.0,
    initial_q=0.0,
    exploration=0.0,
    window=4,
    openness_reward=20.0,
    running_cost=0.3,
    straying_cost=0.025,
    describe_candidates=True,
    advantage_reward=True,
)
PRESETS = {"as-printed": AS_PRINTED, "paper": PAPER, "match": MATCH}
