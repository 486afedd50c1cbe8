import pytest

from regista.protocol.inbox import CoachInbox, PlayerInbox
from regista.protocol.referee import mode_name, parse_mode
from regista.protocol.senses import Kind
from regista.soccer.commands import View
from regista.soccer.modes import Mode, Side
from regista.soccer.params import default_rules
from regista.soccer.percepts import UNKNOWN_TYPE, Card, CoachPercept, Percept
from regista.soccer.pitch import LANDMARK_NAMES, LINE_NAMES
from regista.soccer.records import new


def tell(inbox, *messages):
    return [inbox.feed(message.encode() + b"\0") for message in messages][-1]


@pytest.fixture
def inbox():
    """Number 7 of Us, on the right, at time 40."""
    inbox = PlayerInbox(new(Percept), default_rules(), "Us")
    tell(inbox, "(init r 7 before_kick_off)", "(sense_body 40 (view_mode high normal))")
    return inbox


@pytest.fixture
def coach():
    inbox = CoachInbox(new(CoachPercept), default_rules(), "Us")
    tell(inbox, "(init r ok)")
    return inbox


@pytest.mark.parametrize(
    ("number", "goalie", "goalie_number"),
    [(1, True, 1), (5, True, 5), (5, False, 1), (1, False, 0)],
)
def test_the_goalie_is_number_one_unless_the_player_knows_better(number, goalie, goalie_number):
    inbox = PlayerInbox(new(Percept), default_rules(), "Us", goalie)
    tell(inbox, f"(init l {number} kick_in_r)")
    percept = inbox.percept
    assert (percept.side, percept.number, percept.goalie_number) == (1, number, goalie_number)
    assert (percept.calls.mode, percept.calls.side) == (Mode.KICK_IN, Side.RIGHT)


def test_sense_body(inbox):
    kind = tell(
        inbox,
        "(sense_body 41 (view_mode high wide) (stamina 6959.25 0.976238 1.2e+05) (speed 0.31 -123) "
        "(head_angle -45) (kick 1) (dash 2) (turn 3) (say 4) (turn_neck 5) (catch 6) (move 7) "
        "(change_view 8) (change_focus 9) (arm (movable 3) (expires 8) (target 7 9) (count 1)) "
        "(focus (target r 9) (count 2)) (tackle (expires 4) (count 10)) (collision (ball) (post)) "
        "(foul (charged 3) (card yellow)) (focus_point 12.5 -1e-05))",
    )
    assert (kind, inbox.percept.cycle) == (Kind.BODY, 2)
    senses = (41, View.WIDE, 6959.25, 0.976238, 120000, 0.31, -123, -45)
    states = (9, 4, 3, True, False, True, Card.YELLOW, 12.5, -1e-5, 3, 8, 7, 9, 1, 2, 0)
    assert inbox.percept.body.item() == pytest.approx((*senses, *range(1, 11), *states))


def test_see_marks_and_ball(inbox):
    kind = tell(
        inbox,
        "(see 40 ((f r t) 31.5 5 0 -0) ((F) 2.2 -117) ((g l) 48.4 -50) ((G) 1 170) "
        "((b) 12.2 -3 -0.244 1.5) ((l b) 32.1 -65))",
    )
    sight = inbox.percept.sight
    assert (kind, sight.fresh, sight.landmark_count, sight.line_count) == (Kind.SIGHT, True, 2, 1)
    assert sight.landmarks[1].item() == (LANDMARK_NAMES.index("f r t"), 31.5, 5)
    assert sight.landmarks[0].item() == (LANDMARK_NAMES.index("g l"), 48.4, -50)
    assert sight.lines[0].item() == (LINE_NAMES.index("l b"), 32.1, -65)
    assert sight.ball_seen
    assert sight.ball.item()[:5] == (12.2, -3, True, -0.244, 1.5)


def test_every_landmark_is_told_from_the_others(inbox):
    tell(inbox, f"(see 40 {' '.join(f'(({name}) 1 2)' for name in LANDMARK_NAMES)})")
    assert list(inbox.percept.sight.landmarks["index"]) == list(range(55))


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("((P) 3 180)", (3, 180, False, 0, 0, 0, 0, False, 0, 0, False, False)),
        ("((p) 60.3 1)", (60.3, 1, False, 0, 0, 0, 0, False, 0, 0, False, False)),
        ('((p "Us") 40.4 -6 33 t)', (40.4, -6, False, 0, 0, -1, 0, False, 0, 0, False, True)),
        (
            '((p "Us2" 1 goalie) 10 4 0.2 -1.1 -91 -90 k)',
            (10, 4, True, 0.2, -1.1, 1, 1, True, -91, -90, True, False),
        ),
        (
            '((p "Us" 11) 5 16 -0 2 30 40 -170)',
            (5, 16, True, 0, 2, -1, 11, False, 30, 40, False, False),
        ),
    ],
)
def test_see_player(inbox, entry, expected):
    tell(inbox, f"(see 40 {entry})")
    assert inbox.percept.sight.player_count == 1
    assert inbox.percept.sight.players[0].item()[:-2] == expected


@pytest.mark.parametrize(
    ("numbers", "arm"),
    [("4 6", (0, 0)), ("4 6 33 t", (1, 33)), ("4 6 1 2 3 4", (0, 0)), ("4 6 1 2 3 4 -9", (1, -9))],
)
def test_see_where_a_player_points(inbox, numbers, arm):
    tell(inbox, f'(see 40 ((p "Us" 1) {numbers}))')
    seen = inbox.percept.sight.players[0]
    assert (seen.pointing, seen.point_direction) == arm


@pytest.mark.parametrize("words", [")(see 1 (", "(( )", "a-b+c*/?<>", ""])
def test_a_teammate_may_say_brackets(inbox, words):
    assert tell(inbox, f'(hear 40 -31 our 9 "{words}")') == Kind.SPEECH
    hearing = inbox.percept.hearing
    assert (hearing.fresh, hearing.speaker, hearing.direction) == (True, 9, -31)
    assert bytes(hearing.speech.text[: hearing.speech.length]) == words.encode()


@pytest.mark.parametrize(
    "message",
    [
        '(hear 40 12 opp ")our 3 (")',
        '(hear 40 self "((")',
        "(hear 40 our 3)",
        "(hear 40 opp)",
        '(hear 40 coach "referee play_on")',
        '(hear 39 5 our 3 "stale")',
        "(see 39 ((b) 1 2))",
        '(hear 40 online_coach_right (freeform "(pt A-KR--BQ---)"))',
        '(hear 40 online_coach_right (info (6000 (true) "x")))',
        '(hear 40 online_coach_left (freeform "types 1 2 3 4 5 6 7 8 9 10 11"))',
        "(change_player_type l 3 goalie)",
        "(hear 40 referee time_up)",
        "(hear 40 referee penalty_foul_l)",
        "(ok clang (ver 7 8))",
        "(ok synch_see)",
        "(score 40 1 0)",
    ],
)
def test_messages_that_are_sound_but_change_nothing(inbox, message):
    before = inbox.percept.tobytes()
    tell(inbox, message)
    assert (inbox.unreadable, inbox.percept.tobytes()) == (0, before)


def test_a_new_cycle_drops_what_was_not_used(inbox):
    tell(inbox, '(hear 40 5 our 3 "hi")', "(see 40 ((b) 1 2))", "(sense_body 41)")
    assert not inbox.percept.sight.fresh
    assert not inbox.percept.hearing.fresh


def test_fullstate(inbox):
    kind = tell(
        inbox,
        "(fullstate 40 (pmode play_on) (vmode high normal) (count 0 0 0 0 0 0 0 0 0) "
        "(arm (movable 0) (expires 0) (target 0 0) (count 0)) (score 0 0) ((b) 1 -2 0.5 3e-07) "
        "((p l 1 g 0) -50 1 0.1 0.2 30 -45 (focus_point 0 0) (stamina 8000 1 1 130600)) "
        "((p r 11 17) 5 6 0 0 -180 90 4 0.3 (focus_point 0 0) (stamina 8000 1 1 130600) k y))",
    )
    state = inbox.percept.fullstate
    assert (kind, state.ball_pos) == (Kind.SNAPSHOT, 1 - 2j)
    assert state.ball_vel == pytest.approx(0.5 + 3e-7j)
    assert state.players[0].item() == (True, True, -50 + 1j, 0.1 + 0.2j, 30, -45)
    assert state.players[21].item() == (True, False, 5 + 6j, 0j, -180, 90)
    assert state.players["present"].sum() == 2


@pytest.mark.parametrize("opening", ["see_global", "ok look"])
def test_a_coach_sees_everything(coach, opening):
    kind = tell(
        coach,
        f"({opening} 9 ((g r) 52.5 0) ((g l) -52.5 0) ((b) 3 4 -1 0) "
        '((p "Them" 2) -9 8 0.1 0 45 10 77 t y) ((p "Us" 1 goalie) 50 0 0 0 180 0))',
    )
    snapshot = coach.percept.snapshot
    assert (kind, snapshot.time, snapshot.ball_pos) == (Kind.SNAPSHOT, 9, 3 + 4j)
    assert snapshot.players[1].item() == (True, False, -9 + 8j, 0.1 + 0j, 45, 10)
    assert snapshot.players[11].item() == (True, True, 50 + 0j, 0j, 180, 0)


def test_what_else_coaches_and_trainers_are_told(coach):
    tell(
        coach,
        '(hear 9 (p "Them" 2) ")(")',
        '(clang (ver (p "Us" 1) 7 8))',
        "(ok change_player_type 3 12)",
        "(change_player_type 3 12)",
        "(change_player_type 4)",
        "(change_player_type Them 4 2)",
        "(ok check_ball 9 in_field)",
        "(ok team_names (team l Them) (team r Us))",
        "(hear referee 9 corner_kick_l)",
        "(warning no_subs_left)",
    )
    percept = coach.percept
    assert coach.unreadable == 0
    assert (percept.our_types[2], percept.their_changes[3]) == (12, 1)
    assert (percept.calls.mode, percept.calls.side) == (Mode.CORNER_KICK, Side.LEFT)
    assert coach.team_names == {Side.LEFT: "Them", Side.RIGHT: "Us"}
    assert coach.complaints == {"warning no_subs_left": 1}


def test_parameters_replace_the_defaults(inbox):
    tell(
        inbox,
        '(server_param (goal_width 20)(log_date_format "%Y (x)")(synch_mode 1)(half_time 10))',
        "(player_param (subs_max 5)(random_seed -1))",
        "(player_type (id 17)(player_decay 0.47)(kick_rand 1e-04))",
    )
    rules = inbox.rules
    assert (rules.server.synch_mode, rules.server.half_time, rules.player.subs_max) == (True, 10, 5)
    assert rules.landmarks[LANDMARK_NAMES.index("f g r b")] == 52.5 + 10j
    assert (rules.types[17].player_decay, rules.types[17].kick_rand) == (0.47, 1e-4)
    assert not inbox.percept.two_legs
    tell(inbox, "(player_type (id 0)(dist_noise_rate 0.0125))", "(ok gaussian_see)")
    assert inbox.percept.two_legs
    assert inbox.percept.gaussian


def test_types_are_followed_through_changes(inbox):
    percept = inbox.percept
    tell(inbox, '(hear 40 online_coach_right (freeform "types 0 5 - 3 4 6 7 8 9 10 17"))')
    tell(inbox, "(change_player_type 2)", "(change_player_type 7 13)")
    assert list(percept.their_types[:4]) == [0, UNKNOWN_TYPE, UNKNOWN_TYPE, 3]
    assert percept.our_types[6] == 13
    tell(inbox, "(change_player_type r 4 goalie)")
    assert percept.goalie_number == 4


def referee(inbox, *calls):
    tell(inbox, *(f"(hear 40 referee {call})" for call in calls))
    return inbox.percept.calls


def test_goals_halves_and_cards(inbox):
    calls = referee(inbox, "half_time", "yellow_card_l_2", "red_card_r_11", "goal_r_3")
    assert (calls.mode, calls.side, list(calls.goals)) == (Mode.GOAL, Side.RIGHT, [0, 3])
    assert (calls.halves_played, calls.cards[1], calls.cards[21]) == (1, Card.YELLOW, Card.RED)
    tell(inbox, "(change_player_type 2)")
    assert calls.cards[1] == Card.NONE


def test_a_catch_lasts_for_its_free_kick(inbox):
    assert referee(inbox, "goalie_catch_ball_l", "free_kick_l").caught
    assert not referee(inbox, "play_on", "free_kick_l").caught


def test_the_shoot_out_is_counted(inbox):
    calls = referee(
        inbox, "penalty_onfield_r", "penalty_score_l", "penalty_miss_r", "penalty_miss_l"
    )
    assert calls.penalty_end == Side.RIGHT
    assert (list(calls.penalties_taken), list(calls.penalties_scored)) == ([2, 1], [1, 0])


@pytest.mark.parametrize("mode", Mode)
def test_mode_names_go_both_ways(mode):
    side = Side.RIGHT if mode >= Mode.KICK_OFF else Side.NEITHER
    assert parse_mode(mode_name(mode, side)) == (mode, side)
