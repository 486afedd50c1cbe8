"""Fills a player's or a coach's percept with what rcssserver's messages would have told it."""

import numpy as np

from ..soccer.compiled import compiled
from ..soccer.copying import copy_record
from ..soccer.geometry import bearing, length, wrap
from ..soccer.modes import Side
from ..soccer.percepts import (
    UNKNOWN_TYPE,
    BodySense,
    CoachPercept,
    Percept,
    Snapshot,
)
from ..soccer.pitch import TEAM_SIZE
from .arm import arm_from_face, is_pointing
from .hearing import hear
from .rounding import printed, printed_vec, rounded
from .state import PLAYER_COUNT, Game, Player, first_of
from .vision import see


@compiled
def sense(game: Game, index: int, percept: Percept) -> None:
    """Call this once a cycle for each player: it counts the cycles between sights."""
    server, player = game.rules.server, game.players[index]
    percept.side, percept.number = player.side, player.number
    percept.two_legs, percept.gaussian = True, player.gaussian
    percept.cycle += 1
    sense_body(game, index, percept.body)
    copy_record(percept.calls, game.calls)
    _hear_of_types(game, player, percept)
    hear(game, index, percept.hearing)
    player.cycles_unsighted += 1
    percept.sight.fresh = player.present and player.cycles_unsighted >= player.view_width
    if percept.sight.fresh:
        player.cycles_unsighted = 0
        see(game, index, percept.sight)
    if server.fullstate_l if player.side == Side.LEFT else server.fullstate_r:
        _take_snapshot(game, percept.fullstate)


@compiled
def sense_coach(game: Game, side: int, percept: CoachPercept) -> None:
    percept.side = side
    copy_record(percept.calls, game.calls)
    _take_snapshot(game, percept.snapshot)
    for index in range(PLAYER_COUNT):
        seen = percept.snapshot.players[index]
        seen.body, seen.neck = np.rint(seen.body), np.rint(seen.neck)
    for place in range(TEAM_SIZE):
        percept.our_types[place] = game.players[first_of(side) + place].type_id
        percept.their_changes[place] = game.players[first_of(-side) + place].type_changes


@compiled
def sense_body(game: Game, index: int, body: BodySense) -> None:
    player, counts = game.players[index], game.players[index].counts
    body.time, body.view_width, body.card = game.time, player.view_width, game.calls.cards[index]
    body.stamina, body.effort = printed(player.stamina), printed(player.effort)
    body.capacity = printed(player.capacity)
    body.speed = rounded(length(player.vel), 100.0)
    heading = bearing(player.vel) if player.vel != 0j else 0.0
    body.speed_direction = np.trunc(wrap(heading - player.body - player.neck))
    body.neck = np.trunc(player.neck)
    body.kicks, body.dashes, body.turns = counts.kicks, counts.dashes, counts.turns
    body.says, body.neck_turns, body.catches = counts.says, counts.neck_turns, counts.catches
    body.moves, body.tackles = counts.moves, counts.tackles
    body.view_changes, body.focus_changes = counts.view_changes, counts.focus_changes
    body.tackle_freeze, body.foul_freeze = player.tackle_freeze, player.foul_freeze
    body.hit_ball, body.hit_player = player.hit_ball, player.hit_player
    body.hit_post, body.attentions = player.hit_post, counts.attentions
    body.attention = player.attention if player.attention <= TEAM_SIZE else 0
    body.attention_opponent = max(player.attention - TEAM_SIZE, 0)
    body.focus_distance = printed(player.focus_distance)
    body.focus_direction = printed(player.focus_direction)
    _sense_arm(game, player, body)


@compiled
def _sense_arm(game: Game, player: Player, body: BodySense) -> None:
    server, age = game.rules.server, game.cycle - player.pointed_at
    body.arm_movable = max(server.point_to_ban - age, 0)
    body.arm_expires = max(server.point_to_duration - age, 0)
    body.points, body.arm_distance, body.arm_direction = player.counts.points, 0.0, 0.0
    if is_pointing(game, player):
        target = arm_from_face(player)
        body.arm_distance = rounded(length(target), 10.0)
        body.arm_direction = np.trunc(np.rint(bearing(target) * 10.0) * 0.1)


@compiled
def _hear_of_types(game: Game, player: Player, percept: Percept) -> None:
    for place in range(TEAM_SIZE):
        mate = game.players[first_of(player.side) + place]
        percept.our_types[place] = mate.type_id
        if mate.goalie and mate.present:
            percept.goalie_number = place + 1
        if player.type_news >> place & 1:
            percept.their_types[place] = UNKNOWN_TYPE
    player.type_news = 0


@compiled
def _take_snapshot(game: Game, snapshot: Snapshot) -> None:
    snapshot.fresh, snapshot.time = True, game.time
    snapshot.ball_pos, snapshot.ball_vel = printed_vec(game.ball.pos), printed_vec(game.ball.vel)
    for index in range(PLAYER_COUNT):
        player, seen = game.players[index], snapshot.players[index]
        seen.present, seen.goalie = player.present, player.goalie
        seen.pos, seen.vel = printed_vec(player.pos), printed_vec(player.vel)
        seen.body, seen.neck = printed(player.body), printed(player.neck)
