"""Tackles, and going for a loose ball. Leaving the command empty hands over to positioning."""

from ...soccer.compiled import compiled
from ...soccer.geometry import length
from ...soccer.physics import tackle_chance
from ...soccer.pitch import OUR_GOAL, THEIR_GOAL, on_pitch
from ..mind import Mind, Playbook
from ..skills.intercept import best_meeting, earliest_meeting, meet_ball
from ..skills.run import sprint_power, turn_by
from ..skills.tackle import chance_to_tackle, rolls_into, tackle
from ..trace import Reason, conclude, weigh
from ..world.beliefs import HORIZON
from ..world.questions import ball_is_lost, from_body

DANGER_ZONE = 22.0  # metres from our goal
SCORING_ZONE = 12.0  # and from theirs
LAST_DITCH_ODDS = 0.1  # of a tackle, when nothing else can keep the ball out
CALL_MEMORY = 12  # cycles for which a pass call holds


@compiled
def search_for_ball(mind: Mind) -> None:
    """Turn on round after each sight that did not show it."""
    world = mind.world
    turn_by(world, mind.command, 100.0 if world.me.sight_age + 1 >= world.me.view_width else 0.0)
    conclude(mind.why, Reason.SEARCH_FOR_BALL, world.ball.pos)


@compiled
def try_tackle(mind: Mind, playbook: Playbook) -> bool:
    world, race, tactics = mind.world, mind.world.race, playbook.tactics
    ball, chance = world.ball, chance_to_tackle(world)
    foul = tactics.fouls and race.opponent_cycles == 0 and not world.me.booked
    if foul:
        chance = tackle_chance(world.rules.server, from_body(world, ball.pos), True)
    if chance == 0.0 or ball.age > 1 or race.mate_cycles == 0:
        return False
    ours = min(race.my_cycles, race.mate_cycles)
    contested = race.opponent_cycles < ours or race.opponent_cycles == 0
    contested |= race.opponent_cycles == 1 and race.my_cycles > 1
    odds = tactics.tackle_odds
    if length(ball.pos - OUR_GOAL) < DANGER_ZONE or length(ball.pos - THEIR_GOAL) < SCORING_ZONE:
        odds = tactics.desperate_tackle_odds
    unreachable = not on_pitch(race.path[min(ours, HORIZON)], 0.0)
    if unreachable and rolls_into(world, OUR_GOAL, ball.vel, 0.5):
        contested, odds = True, LAST_DITCH_ODDS
    if not contested:
        return False
    weigh(mind.why, Reason.TACKLE, ball.pos, 0, chance, chance - odds)
    if chance >= odds:
        conclude(mind.why, Reason.TACKLE, ball.pos + tackle(world, mind.command) * 5.0)
        mind.command.foul = foul
    return chance >= odds


@compiled
def chase(mind: Mind, playbook: Playbook, reason: int) -> None:
    world, power = mind.world, sprint_power(mind.world, playbook.tactics)
    cycles = best_meeting(world, mind.why, earliest_meeting(world, power, world.me.reach), power)
    meet_ball(world, mind.command, cycles, power, world.me.reach)
    conclude(mind.why, reason, world.race.path[cycles])


@compiled
def win_ball(mind: Mind, playbook: Playbook) -> None:
    world, race, call = mind.world, mind.world.race, mind.world.call
    if ball_is_lost(world):
        search_for_ball(mind)
        return
    if mind.plan.took_restart or try_tackle(mind, playbook):
        return
    if race.mate_cycles == 0:
        return
    called = call.receiver == world.me.number and call.age < CALL_MEMORY and world.ball.ours
    offside = world.me.offside and world.ball.ours
    in_time = race.my_cycles <= race.opponent_cycles + playbook.tactics.chase_deficit
    if called and race.my_cycles <= race.mate_cycles + 3 and race.opponent_cycles > 0:
        chase(mind, playbook, Reason.RECEIVE_PASS)
    elif race.my_cycles <= race.mate_cycles and in_time and not offside:
        chase(mind, playbook, Reason.INTERCEPT)
    elif race.my_cycles < playbook.tactics.swarm_range and not offside:
        chase(mind, playbook, Reason.PRESS)
