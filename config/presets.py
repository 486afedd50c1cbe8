"""AMMQL's presets: a switch for each way in which they differ. docs/learning.md says why."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from .tactics import between


class Preset(Struct, forbid_unknown_fields=True):
    q_rate: Annotated[float, between(0, 1, "The modules' learning rate; 0 means 1/visits.")]
    mediator_rate: Annotated[float, between(0, 1, "The mediator's learning rate.")]
    discount: Annotated[float, between(0, 1, "Gamma, applied once a decision.")]
    initial_q: Annotated[float, between(-100, 100, "The value of an untried choice.")]
    exploration: Annotated[float, between(0, 1, "Chance of a random destination in a match.")]
    window: Annotated[int, between(1, 300, "Cycles for which a decision is held.")]
    phi: Annotated[float, between(1, 100, "The bound on the paper's reward in play.")]
    goal_reward: Annotated[float, between(0, 1000, "R0 for a goal.")]
    openness_reward: Annotated[float, between(0, 10, "Weight of being free for a good pass.")]
    repaired_mediator: bool  # shift Q for equation 4, scale the reward and floor the weights
    describe_candidates: bool  # offsets from the formation, judged without an action index
    value_reward: bool  # reward the change in state value, in place of equation 7


AS_PRINTED = Preset(
    q_rate=0.1,
    mediator_rate=0.1,
    discount=0.9,
    initial_q=0.1,
    exploration=0.1,
    window=25,
    phi=10.0,
    goal_reward=100.0,
    openness_reward=0.0,
    repaired_mediator=False,
    describe_candidates=False,
    value_reward=False,
)
PAPER = replace(AS_PRINTED, repaired_mediator=True)
MATCH = replace(
    PAPER,
    q_rate=0.0,
    discount=0.0,
    initial_q=0.0,
    exploration=0.0,
    window=8,
    openness_reward=3.0,
    describe_candidates=True,
    value_reward=True,
)
PRESETS = {"as-printed": AS_PRINTED, "paper": PAPER, "match": MATCH}
