"""Whose words reach a player, of those spoken in the last cycle."""

import numpy as np

from ..soccer.chance import uniform
from ..soccer.compiled import compiled
from ..soccer.copying import copy_record
from ..soccer.geometry import bearing, squared, wrap
from ..soccer.modes import side_index
from ..soccer.percepts import Hearing
from ..soccer.pitch import TEAM_SIZE
from .head_commands import attended
from .state import Game, Player, first_of


@compiled
def hear(game: Game, index: int, hearing: Hearing) -> None:
    """List every voice in `game.heard`, and put the first teammate's in `hearing`."""
    side, heard = game.players[index].side, game.heard
    heard.count = 0
    _hear_team(game, index, side)
    hearing.fresh = heard.count > 0 and heard.voices[0].complete
    if hearing.fresh:
        speaker = game.players[heard.voices[0].speaker]
        hearing.speaker, hearing.direction = speaker.number, heard.voices[0].direction
        copy_record(hearing.speech, speaker.speech)
    _hear_team(game, index, -side)


@compiled
def _hear_team(game: Game, index: int, side: int) -> None:
    server, listener = game.rules.server, game.players[index]
    ear = listener.ears[side_index(side)]
    ear.capacity = min(ear.capacity + server.hear_inc, server.hear_max)
    if not (ear.complete or ear.partial):
        return
    voices, count = _voices_in_earshot(game, index, side)
    for left in range(count, 0, -1):
        complete = ear.capacity >= server.hear_decay
        if not (ear.complete if complete else ear.partial):
            return
        speaker = _choose_speaker(game, listener, side, voices, left)
        voices &= ~(1 << speaker)
        ear.capacity -= server.hear_decay * complete
        voice = game.heard.voices[game.heard.count]
        offset = game.players[speaker].pos - listener.pos
        voice.speaker, voice.complete = speaker, complete
        voice.direction = np.trunc(wrap(bearing(offset) - listener.body))
        game.heard.count += 1


@compiled
def _voices_in_earshot(game: Game, index: int, side: int) -> tuple[int, int]:
    """A bit for each speaker, and their number."""
    here, earshot = game.players[index].last_pos, game.rules.server.audio_cut_dist**2
    voices = count = 0
    for other in range(first_of(side), first_of(side) + TEAM_SIZE):
        speaker = game.players[other]
        audible = (speaker.speech.length > 0) & (squared(speaker.last_pos - here) <= earshot)
        audible &= other != index
        voices, count = voices | int(audible) << other, count + audible
    return voices, count


@compiled
def _choose_speaker(game: Game, listener: Player, side: int, voices: int, count: int) -> int:
    """The one attended to if it spoke, and otherwise any."""
    if listener.attention > 0 and voices >> attended(listener, listener.attention) & 1:
        return attended(listener, listener.attention)
    speaker, skipped = first_of(side) - 1, int(uniform(game.sensor_dice, 0.0, count))
    while skipped >= 0:
        speaker += 1
        skipped -= voices >> speaker & 1
    return speaker
