"""What the coach tells the players about who is missing, and what they make of it."""

from regista.agents.client.register import Register
from regista.protocol.inbox import PlayerInbox
from regista.soccer.modes import Mode, Side
from regista.soccer.params import default_rules
from regista.soccer.percepts import Card, CoachPercept, Percept
from regista.soccer.records import new


class Bench:
    """A left coach, and his number 5, who hears all that he says."""

    def __init__(self):
        self.percept = percept = new(CoachPercept)
        percept.side, percept.our_types[:] = Side.LEFT, range(11)
        self.players = percept.snapshot.players[:11]
        self.players["present"], self.players[0].goalie = True, True
        self.register = Register(percept)
        self.player = PlayerInbox(new(Percept), default_rules(), "Us")
        self.player.feed(b"(init l 5 before_kick_off)")
        self.watch(Mode.BEFORE_KICK_OFF, 20)

    def watch(self, mode, cycles, still=()):
        self.percept.calls.mode, said = mode, []
        self.percept.calls.mode_changes += 1
        for _ in range(cycles):
            self.percept.snapshot.time += mode != Mode.BEFORE_KICK_OFF
            self.players["neck"] += [shirt not in still for shirt in range(1, 12)]
            said += self.register.review([-1] * 11)
        for text in said:
            self.player.feed(f"(hear 1 online_coach_left {text[5:-1]})".encode())
        assert self.player.unreadable == 0
        return said

    def absent(self):
        return [i + 1 for i, kind in enumerate(self.player.percept.our_types) if kind == -1]


def test_with_everyone_there_he_confirms_the_types_and_then_says_nothing():
    bench = Bench()
    assert list(bench.player.percept.our_types) == list(range(11))
    assert bench.watch(Mode.PLAY_ON, 200) + bench.watch(Mode.GOAL, 50) == []


def test_a_player_left_standing_is_reported_in_play_and_again_when_he_is_back():
    bench = Bench()
    assert bench.watch(Mode.PLAY_ON, 39, still=[3]) == []
    assert bench.watch(Mode.PLAY_ON, 99, still=[3]) == [
        "(say (info (6000 (true) (dont our {0} (pass {3})))))"
    ]
    assert bench.absent() == [3]
    bench.watch(Mode.KICK_IN, 10)
    assert list(bench.player.percept.our_types) == list(range(11))


def test_a_stalled_network_is_nobodys_absence():
    bench = Bench()
    assert bench.watch(Mode.PLAY_ON, 70, still=range(1, 12)) + bench.watch(Mode.GOAL, 20) == []


def test_he_keeps_within_his_ration_and_leaves_red_cards_to_the_referee():
    bench, kinds = Bench(), []
    bench.percept.calls.cards[1] = Card.RED
    for shirt in (2, 7, 8, 9):
        bench.players[shirt - 1].present = False
        kinds += [text.split()[1] for text in bench.watch(Mode.PLAY_ON, 5)]
    assert (kinds, bench.absent()) == (["(info", "(advice"], [7, 8])
    bench.watch(Mode.KICK_IN, 1)
    assert bench.absent() == [2, 7, 8, 9]


def test_the_first_goalie_takes_over_from_his_stand_in():
    bench, keepers = Bench(), []
    for present in (False, True):
        bench.players[0].present, bench.players[1].goalie = present, True
        bench.watch(Mode.KICK_IN, 10)
        keepers.append(bench.player.percept.goalie_number)
    assert keepers == [2, 1]


def test_the_other_teams_coach_is_not_listened_to():
    bench = Bench()
    bench.player.feed(b"(hear 1 online_coach_right (info (6000 (true) (dont our {0} (pass {3})))))")
    bench.player.feed(b'(hear 1 online_coach_right (freeform "roll 4 - - - - - - - - - - -"))')
    assert (bench.absent(), bench.player.percept.goalie_number) == ([], 1)


def test_a_roll_that_came_too_late_is_told_at_the_next_stoppage():
    bench = Bench()
    bench.players[3].present = False
    [roll] = bench.watch(Mode.KICK_IN, 1)
    bench.register.postpone()
    assert [bench.register.review([-1] * 11) for _ in range(9)] == [[]] * 9
    assert bench.watch(Mode.FREE_KICK, 20) == [roll] * 3
