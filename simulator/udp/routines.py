"""The compiled calls that the server makes, bound to one game."""

from ...soccer.compiled import bind
from .. import squad, trainer
from ..engine import advance
from ..state import Game
from . import body_messages, exact_messages, orders, sight_messages
from .desk import Desk


class Routines:
    """Making this compiles all that a match needs."""

    def __init__(self, desk: Desk, game: Game) -> None:
        self.take_datagram = bind(orders.take_datagram, desk, game)
        self.obey_queues = bind(orders.obey_queues, desk, game)
        self.named_side = bind(orders.named_side, desk)
        self.new_body = bind(body_messages.write_new_body, desk, game)
        self.body_again = bind(body_messages.write_body_again, desk, game)
        self.hearing = bind(body_messages.write_hearing, desk, game)
        self.overheard = bind(body_messages.write_overheard, desk, game)
        self.sight = bind(sight_messages.write_sight, desk, game)
        self.fullstate = bind(exact_messages.write_fullstate, desk, game)
        self.overview = bind(exact_messages.write_overview, desk, game)
        self.advance = bind(advance, game)
        self.join = bind(squad.join, game)
        self.leave = bind(squad.leave, game)
        self.rejoin = bind(squad.rejoin, game)
        self.substitution_refusal = bind(squad.substitution_refusal, game)
        self.substitute = bind(squad.substitute, game)
        self.change_goalie = bind(squad.change_goalie, game)
        self.start = bind(trainer.start, game)
        self.set_mode = bind(trainer.set_mode, game)
        self.move_ball = bind(trainer.move_ball, game)
        self.move_player = bind(trainer.move_player, game)
        self.recover_all = bind(trainer.recover_all, game)
        self.drop_ball_at = bind(trainer.drop_ball_at, game)
        self.give_free_kick = bind(trainer.give_free_kick, game)
        self.book = bind(trainer.book, game)
