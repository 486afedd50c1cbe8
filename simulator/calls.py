"""The referee's announcements, in the server's words."""

from ..protocol.referee import SIDE_LETTERS, mode_name
from ..soccer.modes import Side
from .state import ANNOUNCEMENTS_KEPT, Announcement, Call, Game


def announcements_since(game: Game, announced: int) -> list[Announcement]:
    """Those made since `game.announced` had that value, as far as they are still kept."""
    first = max(announced, game.announced - ANNOUNCEMENTS_KEPT)
    return [game.announcements[n % ANNOUNCEMENTS_KEPT] for n in range(first, game.announced)]


def call_name(announcement: Announcement) -> str:
    call, figure = Call(announcement.call), announcement.figure
    if call == Call.MODE:
        return mode_name(figure, announcement.side)
    letter = SIDE_LETTERS.get(Side(announcement.side))
    if call == Call.SUBSTITUTION:
        return f"change_player_type {letter} {figure} {announcement.type_id}"
    if call == Call.NEW_GOALIE:
        return f"change_player_type {letter} {figure} goalie"
    words = (call.name.lower(), letter, str(figure) if call <= Call.RED_CARD else None)
    return "_".join(word for word in words if word)
