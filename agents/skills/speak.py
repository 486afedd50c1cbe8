"""Who says what: the holder tells of its kick, and the others take turns to share what they see."""

from ...soccer.commands import Act
from ...soccer.compiled import compiled
from ...soccer.geometry import squared
from ...soccer.modes import Mode, is_restart
from ...soccer.pitch import TEAM_SIZE
from ..mind import Mind, Playbook
from ..on_ball.options import Kind
from ..world.ball import kicked_velocity
from ..world.beliefs import World
from ..world.questions import ball_distance
from ..world.talk import Topic, tell_ball, tell_players

SPEAKERS = 4  # each player's turn comes round once in so many cycles
NEAR_PLAY = 35.0  # metres from the ball, beyond which a player has no news to give


@compiled
def _newsworthy_opponent(world: World) -> int:
    """The nearest one just seen, numbered as in `anyone`; this player itself if there is none."""
    best, least = world.me.number - 1, 1e9
    for i in range(TEAM_SIZE):
        opponent = world.opponents[i]
        distance = squared(opponent.pos - world.me.pos)
        if opponent.age <= 1 and opponent.error < 1.0 and distance < least:
            best, least = TEAM_SIZE + i, distance
    return best


@compiled
def speak(mind: Mind, playbook: Playbook) -> None:
    world, command, race = mind.world, mind.command, mind.world.race
    if world.mode != Mode.PLAY_ON and not is_restart(world.mode):
        return
    me, plan, speech = world.me.number - 1, mind.plan, command.speech
    nearest = race.my_cycles <= race.mate_cycles
    listen_to = 0 if nearest else race.mate + 1
    if listen_to != world.me.sensed.attention:
        command.attention = listen_to

    my_turn = (world.time + me) % SPEAKERS == 0 and not world.me.goalie
    if command.act == Act.KICK:
        vel, option = kicked_velocity(world, command), plan.option
        if mind.shortlist.fresh and option.kind == Kind.PASS:
            tell_ball(world, speech, Topic.PASS, vel, option.receiver - 1, option.target)
        else:
            tell_ball(world, speech, Topic.KICK, vel, me, world.me.pos)
    elif nearest and world.ball.radial.vel < 0.1**2 and world.ball.radial.pos < 0.3**2:
        tell_ball(world, speech, Topic.BALL, world.ball.vel, me, world.me.pos)
    elif my_turn and ball_distance(world) < NEAR_PLAY:
        tell_players(world, speech, me, _newsworthy_opponent(world))
