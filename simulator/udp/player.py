"""A connected player."""

from ...protocol.referee import SIDE_LETTERS, mode_name
from ...protocol.tokens import Symbol, Verb
from ...soccer.modes import Side, side_index
from ..state import Reply
from .network import Address, Client
from .orders import FINISHED, FINISHED_WITH_DONE, ILLEGAL
from .stadium import SIDES, Stadium

THINK = b"(think)\0"
UNTERMINATED = "(warning message_not_null_terminated)"
ILLEGAL_FORM = "(error illegal_command_form)"
NO_COMPRESSION = "(warning compression_unsupported)"
COMPLAINTS = {
    Reply.TOO_MANY_MOVES: "(error too_many_moves)",
    Reply.MOVING_TO_OPPONENT_FIELD: "(warning moving_to_opponent_field)",
}


class Player(Client):
    def __init__(self, stadium: Stadium, address: Address, index: int, version: int) -> None:
        super().__init__(stadium.board, address)
        self.stadium, self.index, self.version = stadium, index, version
        self._me = me = stadium.game.players[index]
        self.side, self.number = Side(me.side), int(me.number)
        self.team = stadium.teams[side_index(self.side)]
        self.sender = f"{self.team}_{self.number}".encode()
        self.clang_versions = (0, 0)
        self.trainer_words: list[str] = []  # to be heard in the next cycle
        server = stadium.game.rules.server
        self._fullstate = bool(server.fullstate_l if self.side == Side.LEFT else server.fullstate_r)
        stadium.players[index] = self

    def welcome(self, again: bool) -> None:
        stadium, letter = self.stadium, SIDE_LETTERS[self.side]
        mode = mode_name(stadium.game.calls.mode, stadium.game.calls.side)
        self.say(
            f"(reconnect {letter} {mode})" if again else f"(init {letter} {self.number} {mode})"
        )
        self.say_all([*stadium.parameters(self.version), *stadium.changed_types(self.side)])
        if not again:
            self.say("(ok synch_see)")

    def hang_up(self) -> None:
        super().hang_up()
        self.stadium.thinking.discard(self)

    def leave(self) -> None:
        if self.connected:
            super().leave()
            del self.stadium.players[self.index]
            self.stadium.do.leave(self.index)
            self.stadium.tell(f"A player disconnected : ({self.team} {self.number})")

    def send_senses(self) -> None:
        stadium, index, send = self.stadium, self.index, self.send
        do, outgoing = stadium.do, stadium.outgoing
        send(outgoing[: do.new_body(index)])
        if self._fullstate:
            send(outgoing[: do.fullstate(index)])
        while self.trainer_words:
            self.say(f'(hear {stadium.game.time} coach "{self.trainer_words.pop(0)}")')
        if size := do.hearing(index):
            for datagram in stadium.written(size):
                send(datagram)
        if size := do.sight(index):
            send(outgoing[:size])

    def clang_notice(self) -> str:
        name = f'(p "{self.team}" {self.number}{" goalie" if self._me.goalie else ""})'
        return "(clang (ver {} {} {}))".format(name, *self.clang_versions)

    def handle(self, datagram: bytes) -> None:
        stadium = self.stadium
        if datagram[-1] != 0:
            self.say(UNTERMINATED)
        stadium.logbook.received(self.sender, datagram)
        stadium.incoming[: len(datagram)] = datagram
        outcome = stadium.do.take_datagram(self.index, len(datagram))
        while outcome > ILLEGAL and self.connected:
            self._answer(Verb(outcome))
            outcome = stadium.do.take_datagram(self.index, 0) if self.connected else FINISHED
        if outcome == FINISHED_WITH_DONE:
            stadium.thinking.discard(self)
        elif outcome == ILLEGAL:
            self.say(ILLEGAL_FORM)

    def _answer(self, verb: Verb) -> None:
        stadium = self.stadium
        match verb:
            case Verb.DONE:
                stadium.thinking.discard(self)
            case Verb.SAY:
                self._be_overheard()
            case Verb.BYE:
                self.leave()
            case Verb.SENSE_BODY:
                self.send(stadium.outgoing[: stadium.do.body_again(self.index)])
            case Verb.SCORE:
                ours, theirs = stadium.game.calls.goals[:: self.side]
                self.say(f"(score {stadium.game.time} {ours} {theirs})")
            case Verb.SYNCH_SEE:
                self.say("(ok synch_see)")
            case Verb.GAUSSIAN_SEE:
                self._me.gaussian = True
                self.say("(ok gaussian_see)")
            case Verb.COMPRESSION:
                self.say(NO_COMPRESSION)
            case Verb.CLANG:
                self._name_language()
            case Verb.EAR:
                self._tune_ears()

    def _be_overheard(self) -> None:
        """At once: helios-base's coach learns who is tired only from talk of the current cycle."""
        stadium = self.stadium
        if size := stadium.do.overheard(self.index):
            for observer in stadium.observers():
                if observer.listening:
                    observer.send(stadium.outgoing[:size])

    def _name_language(self) -> None:
        lowest, highest = map(int, self.stadium.desk.request.numbers[:2])
        self.clang_versions = lowest, highest
        self.say(f"(ok clang (ver {lowest} {highest}))")
        if coach := self.stadium.coaches.get(self.side):
            coach.say(self.clang_notice())

    def _tune_ears(self) -> None:
        request, named = self.stadium.desk.request, self.stadium.do.named_side(self.side)
        words = {symbol for symbol in Symbol if request.symbols >> symbol & 1}
        if Symbol.STRING in words and named == Side.NEITHER:
            team = bytes(self.stadium.incoming[request.start : request.end]).decode()
            self.say(f"(error no team with name {team})")
            return
        for side in (named,) if named else SIDES:
            ear = self._me.ears[side_index(side)]
            if Symbol.PARTIAL not in words:
                ear.complete = Symbol.ON in words
            if Symbol.COMPLETE not in words:
                ear.partial = Symbol.ON in words
