"""Fills a player's or a coach's percept with what rcssserver's messages would have told it."""

import numpy as np

from ..soccer.chance import uniform
from ..soccer.compiled import compiled
from ..soccer.copying import copy_record
from ..soccer.geometry import bearing, length, squared, wrap
from ..soccer.modes import Side
from ..soccer.percepts import (
    UNKNOWN_TYPE,
    BodySense,
    CoachPercept,
    Hearing,
    Percept,
    Snapshot,
)
from ..soccer.pitch import TEAM_SIZE
from .state import NOBODY, PLAYER_COUNT, Game, Player, first_of
from .vision import rounded, see


@compiled
def sense(game: Game, index: int, percept: Percept) -> None:
    """Call this once a cycle for each player: it counts the cycles between sights."""
    server, player = game.rules.server, game.players[index]
    percept.side, percept.number = player.side, player.number
    percept.two_legs, percept.gaussian = True, player.gaussian
    percept.cycle += 1
    _sense_body(game, index, percept.body)
    copy_record(percept.calls, game.calls)
    _hear_of_types(game, player, percept)
    _hear(game, index, percept.hearing)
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
def _sense_body(game: Game, index: int, body: BodySense) -> None:
    player, counts = game.players[index], game.players[index].counts
    body.time, body.view_width, body.card = game.time, player.view_width, game.calls.cards[index]
    body.stamina, body.effort, body.capacity = player.stamina, player.effort, player.capacity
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
    body.hit_post, body.attention = player.hit_post, player.attention
    body.focus_distance, body.focus_direction = player.focus_distance, player.focus_direction


@compiled
def _hear_of_types(game: Game, player: Player, percept: Percept) -> None:
    for place in range(TEAM_SIZE):
        percept.our_types[place] = game.players[first_of(player.side) + place].type_id
        if player.type_news >> place & 1:
            percept.their_types[place] = UNKNOWN_TYPE
    player.type_news = 0


@compiled
def _hear(game: Game, index: int, hearing: Hearing) -> None:
    chosen = _choose_speaker(game, index)
    hearing.fresh = chosen != NOBODY
    if hearing.fresh:
        listener, speaker = game.players[index], game.players[chosen]
        hearing.speaker = speaker.number
        hearing.direction = np.trunc(wrap(bearing(speaker.pos - listener.pos) - listener.body))
        copy_record(hearing.speech, speaker.speech)


@compiled
def _choose_speaker(game: Game, index: int) -> int:
    """The teammate attended to if it was within earshot, and otherwise any who was."""
    listener, chosen, voices = game.players[index], NOBODY, 0.0
    earshot = game.rules.server.audio_cut_dist**2
    for mate in range(first_of(listener.side), first_of(listener.side) + TEAM_SIZE):
        speaker = game.players[mate]
        if speaker.speech.length == 0 or mate == index:
            continue
        if squared(speaker.last_pos - listener.last_pos) <= earshot:
            if speaker.number == listener.attention:
                return mate
            voices += 1.0
            chosen = mate if uniform(game.sensor_dice, 0.0, voices) < 1.0 else chosen
    return chosen


@compiled
def _take_snapshot(game: Game, snapshot: Snapshot) -> None:
    snapshot.fresh, snapshot.time = True, game.time
    snapshot.ball_pos, snapshot.ball_vel = game.ball.pos, game.ball.vel
    for index in range(PLAYER_COUNT):
        player, seen = game.players[index], snapshot.players[index]
        seen.present, seen.goalie = player.present, player.goalie
        seen.pos, seen.vel, seen.body, seen.neck = player.pos, player.vel, player.body, player.neck
