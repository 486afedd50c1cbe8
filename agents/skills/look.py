"""Looking: view width by distance to the ball, and a neck that scans what has gone stale."""

import numpy as np

from ...soccer.commands import View
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, bearing, clamp, length, wrap
from ...soccer.physics import view_angle
from ...soccer.pitch import on_pitch
from ..mind import Mind, Playbook
from ..on_ball.options import Kind
from ..world.beliefs import SECTOR_WIDTH, SECTORS, World
from ..world.localisation import expected_motion
from ..world.questions import ball_distance, ball_is_live, ball_is_lost, can_kick

SECTOR_DIRECTIONS = np.exp(2j * np.pi * np.arange(SECTORS) / SECTORS)
STALE = 10  # cycles after which a direction gets no more interesting
MUST_SEE = 1000.0
WORTH_SEEING = 8.0  # the ball at other times, on the scale of a sector's staleness
MAX_FOCUS = 40.0  # metres; the server's limit
IDLE_FOCUS = 8.0  # metres, while the ball is out of view


@compiled
def _width(world: World, playbook: Playbook) -> int:
    if world.me.sight_age > 0:  # changing now would put off, or waste, the sight that is due
        return world.me.view_width
    distance, tactics = ball_distance(world), playbook.tactics
    if ball_is_lost(world) or not ball_is_live(world):
        return View.NORMAL
    if distance < tactics.narrow_view_range * (1.7 if world.me.goalie else 1.0):
        return View.NARROW
    return View.NORMAL if distance < tactics.normal_view_range else View.WIDE


@compiled
def _need_for_ball(mind: Mind, width: int) -> float:
    """A ball that rolls freely, or lies at our feet, can be left out of one sight."""
    world, race = mind.world, mind.world.race
    if ball_is_lost(world) or world.ball.missed > 0 or mind.shortlist.fresh or can_kick(world):
        return 0.0
    if not ball_is_live(world):
        return MUST_SEE if world.ball.age > 2 or not world.our_mode else 0.0
    if world.ball.age >= 2 * width or world.ball.radial.vel > 0.15**2 or world.me.goalie:
        return MUST_SEE
    if race.opponent_cycles <= width or (race.my_cycles == 2 and world.ball.age > 0):
        return MUST_SEE
    # A teammate on the ball says what it does with it.
    return MUST_SEE if race.mate_cycles <= width and world.ball.age > 0 else WORTH_SEEING


@compiled
def _interest(world: World, sector: int) -> float:
    direction = SECTOR_DIRECTIONS[sector]
    staleness = min(world.cycle - world.looked[sector], STALE) + 0.5
    if ball_is_lost(world) or world.ball.missed > 0:
        toward = (world.ball.pos - world.me.pos) * direction.conjugate()
        return staleness * (1.5 + toward.real / (length(toward) + 0.1))
    weight = 1.0 if on_pitch(world.me.pos + direction * 8.0, -1.0) else 0.15
    return staleness * weight * (1.0 + (0.5 * direction.real if world.race.attacking else 0.0))


@compiled
def _covers(face: float, half: float, direction: float) -> bool:
    return abs(wrap(direction - face)) < half


@compiled
def _best_face(mind: Mind, pos: Vec, body: float, width: int, ball_direction: float) -> float:
    world, server, plan = mind.world, mind.world.rules.server, mind.plan
    half = view_angle(server, width) / 2.0
    need, ball = _need_for_ball(mind, width), world.race.path[1] - pos
    ball_half = max(half - 8.0 - 40.0 / (length(ball) + 1.0), 8.0)
    # Check a receiver, or the goalie, while the kick is being prepared.
    aiming = mind.shortlist.fresh and not plan.released and plan.option.kind <= Kind.PASS
    aim = bearing(plan.option.target - pos) if aiming else 0.0
    best = body + clamp(wrap(ball_direction - body), server.minneckang, server.maxneckang)
    best_score = need if need < MUST_SEE else 0.5 * need
    reach = int(half / SECTOR_WIDTH - 0.01)
    first = int((body + server.minneckang + 720.0) / SECTOR_WIDTH + 0.7)
    last = int((body + server.maxneckang + 720.0) / SECTOR_WIDTH + 0.3)
    window = 0.0
    for sector in range(first - reach - 1, first + reach):
        window += _interest(world, sector % SECTORS)
    for centre in range(first, last + 1):
        window += _interest(world, (centre + reach) % SECTORS)
        window -= _interest(world, (centre - reach - 1) % SECTORS)
        face, score = centre * SECTOR_WIDTH, window
        score += need if _covers(face, ball_half, ball_direction) else 0.0
        score += MUST_SEE if aiming and _covers(face, half - 10.0, aim) else 0.0
        if score > best_score:
            best, best_score = face, score
    return best


@compiled
def look(mind: Mind, playbook: Playbook) -> None:
    world, command, server = mind.world, mind.command, mind.world.rules.server
    width = _width(world, playbook)
    if width != world.me.view_width:
        command.view_width = width
    if world.me.sight_age + 1 < width:
        return
    step, rotation = expected_motion(world, command)
    pos, body = world.me.pos + step, world.me.body + rotation
    ball = world.race.path[1] - pos
    ball_direction = bearing(ball)
    face = _best_face(mind, pos, body, width, ball_direction)
    neck = clamp(wrap(face - body), server.minneckang, server.maxneckang)
    command.neck_turn = neck - world.me.neck

    # Distances are sharpest near the focus point, so it follows the ball while that is in view.
    half = view_angle(server, width) / 2.0
    direction, sensed = wrap(ball_direction - body - neck), world.me.sensed
    distance = min(length(ball), MAX_FOCUS)
    if abs(direction) > half or distance < server.visible_distance:
        direction, distance = 0.0, min(distance, IDLE_FOCUS)
    command.focus_distance_change = distance - sensed.focus_distance
    command.focus_direction_change = direction - clamp(sensed.focus_direction, -half, half)
