"""Scenes that cover each command and each rule of the referee."""

from collections.abc import Callable

from stage import Stage

Script = Callable[[Stage], None]
SCENES: dict[str, tuple[Script, dict[str, object]]] = {}


def scene(**settings: object) -> Callable[[Script], None]:
    """Settings are the server's, unless they start with `player__`."""
    keys = {k: k.replace("__", "::") if "__" in k else f"server::{k}" for k in settings}
    options = {keys[name]: value for name, value in settings.items()}
    return lambda script: SCENES.update({script.__name__: (script, options)})


@scene()
def running(s: Stage) -> None:
    s.play(l2="(move -20 5)", r2="(move -11 3)", l3="(move -0.1 20)", r1="(move -30 -30)")
    s.play(l2="(turn 33.3)", r2="(dash 100)", l3="(move -20.2 5.1)", l1="(kick 50 0)")
    s.kick_off()
    for power, direction in (100, 0), (130, 0), (60, 44.6), (80, -90), (100, 200), (-50, 0):
        s.play(l2=f"(dash {power} {direction})", r2=f"(turn {direction})(dash 50)")
        s.play(l2=f"(turn {power})", r2=f"(move 0 0)(dash {power})")
    for legs in "(l 100 0) (r 0 0)", "(r 100 180) (l 100 0)", "(l 70 20)", "(r 70 -20)":
        s.play(l2=f"(dash {legs})", l3=f"(kick 10 0)(dash {legs})", r2=f"(turn 9)(dash {legs})")
    s.play(l2="(tackle 0)")
    s.play(l2="(dash (l 100 0) (r 90 0))")
    for _ in range(11):
        s.play(l2="(dash 100)")
    s.put("r1", 20 - 38.5j, -80)
    for _ in range(3):
        s.play(r1="(dash 100)")


@scene(stamina_max=600, stamina_capacity=1100)
def exhaustion(s: Stage) -> None:
    s.kick_off()
    for cycle in range(45):
        s.play(l2="(dash 100)(change_view wide)", r2=f"(dash {100 if cycle < 10 else 0})")
    s.send("trainer", "(recover)")
    s.wait(2)


@scene()
def senses(s: Stage) -> None:
    s.kick_off()
    s.open_play(-17 - 15j, 0.4 + 0.1j)
    s.put("l3", -22.5 - 18j)
    s.put("r1", -36.8 - 19j, 170.5)
    for moment in 15, 15, 29, -30, 1, 57, 200, -63, -3, -200, 31, 0.4:
        s.play(l2=f"(turn_neck {moment})(turn_neck 5)", l3=f"(turn 41)(turn_neck {-moment})")
    for width in "wide", "wide", "normal", "narrow", "normal", "wide":
        s.play(l2=f"(change_focus 9 25)(change_view {width})", l3="(change_focus 3 -7)" * 2)
    s.play(l2="(change_view narrow)", r1="(turn 180)", l3="(turn_neck 20)(pointto 12 33.3)")
    for cycle in range(22):
        s.play(l2="(pointto 5 -20)" if cycle < 7 else "(pointto off)", l3="(turn 30)")


@scene()
def talking(s: Stage) -> None:
    s.kick_off()
    s.play(l2='(say "hello")', r3='(say "far away")')
    s.play(l2='(say "far too long")', r1='(say "a(b)c")(dash 100)')
    s.play(l1="(attentionto our 3)", r1="(attentionto opp 2)", r2="(attentionto opp 3)")
    s.play(l2="(attentionto our 2)(attentionto our 9)", l3="(attentionto opp 1)")
    s.play(l2='(say "two")', l3='(say "three")')
    s.play(l1="(ear (on our partial))", r1="(ear (on))", r2="(ear (off opp))")
    s.play(l2='(say "two")', l3='(say "three")')
    s.play(l1="(ear (off our complete))", r1="(ear (off opp partial))", l3="(attentionto off)")
    s.play(l2='(say "two")', l3='(say "three")')


@scene(hear_max=3, hear_decay=2)
def hear_capacity(s: Stage) -> None:
    s.kick_off()
    s.play(l1="(ear (on))")
    for cycle in range(8):
        s.play(l2=f'(say "{cycle}")')


@scene()
def kicks_and_tackles(s: Stage) -> None:
    s.kick_off()
    for command in "(kick 100 0)", "(kick 140 -200)", "(kick -30 50)", "(tackle 0)":
        s.touch("l2", command)
        s.wait()
    s.open_play(3 + 4j, 0.5j)
    s.put("l3", 3.5 + 5j)
    s.put("r2", 2.4 + 4j)
    s.play(l3="(kick 100 20)", r2="(kick 100 10)", r1="(kick 100 0)")
    s.ball(-30 + 10j)
    for who, spot in ("l3", -31.5 + 10.5j), ("r1", -29 + 10j), ("r2", -32.6 + 9j):
        s.put(who, spot)
    s.play(l3="(tackle -70)", r1="(tackle 0)", r2="(tackle 0 on)")
    s.wait(11)


@scene()
def collisions_and_posts(s: Stage) -> None:
    s.kick_off()
    s.open_play(-24 - 17.1j, 1.5)
    s.wait(2)
    s.put("l3", 0.1j, vel=0.5)
    s.put("r1", 1.1, vel=-0.4)
    s.put("r2", 0.6 + 0.9j, vel=-0.5j)
    s.wait(2)
    s.put("l3", 51.6 + 7j, vel=0.9 - 0.1j)
    s.wait(2)
    for ball in 50 - 7.02j, -50 + 7.1j:
        s.open_play(ball, ball.real / 30 + 0.01j)
        s.wait(2)


@scene(drop_ball_time=12)
def restarts(s: Stage) -> None:
    s.kick_off()
    s.wait_out()
    s.wait(14)
    for who, ball, direction in ("l2", 10 + 32j, 80), ("r2", 50 + 20j, 0), ("l2", 50 - 20j, 0):
        s.open_play(ball)
        s.touch(who, f"(kick 100 {direction})")
        s.wait_out()
        s.put("l3", s.ball_pos - 3 - 2j)
        s.put("r1", s.ball_pos - 2 - 3j)
        s.wait(2)
        s.touch("r2" if who == "l2" else "l2", "(kick 100 -150)")
        s.wait(6)
    s.open_play(-50 + 15j, -2)
    s.wait(16)
    s.open_play(33j, 1j)
    s.wait(3)


@scene(proper_goal_kicks="true", stopped_ball_vel=0.2)
def proper_goal_kicks(s: Stage) -> None:
    s.kick_off()
    s.open_play(-52 + 15j, -2)
    for _ in range(5):
        s.touch("l2", "(kick 10 0)")
        s.wait(5)


@scene()
def goals(s: Stage) -> None:
    s.kick_off()
    s.open_play(50 + 3j)
    s.touch("l2", "(kick 100 0)")
    s.wait(2)
    s.play(l2="(move -5 2)", r2="(dash 100)", l3="(tackle 0)")
    s.wait_out()
    s.put("l3", 3 + 20j)
    s.wait(2)
    s.send("trainer", "(change_mode indirect_free_kick_l)")
    s.ball(50 + 4j)
    s.wait()
    s.touch("l2", "(kick 100 0)")
    s.wait(3)


@scene()
def offside(s: Stage) -> None:
    s.kick_off()
    for ball, command in (31.6 + 5j, "(kick 50 0)"), (33 + 5j, "(kick 50 0)"), (31.1 + 5j, ""):
        s.open_play(10 + 3j)
        s.put("l3", 31 + 5.1j)
        s.touch("l2", "(kick 20 0)")
        s.ball(ball)
        s.play(l3=command)
        s.wait_out() if command == "" else s.wait(2)


@scene()
def catches(s: Stage) -> None:
    s.kick_off()
    s.open_play(-48.2 + 1.6j, -1)
    s.put("r2", -46 + 3j)
    s.play(l2="(catch 0)", l1="(catch 10)")
    for spot in "-40 10", "-38 -5", "-45 0":
        s.play(l1=f"(move {spot})")
    s.play(l1="(kick 100 0)")
    s.play(l1="(catch 0)")
    s.open_play(49.8 - 2j)
    s.play(r3="(catch 0)")
    s.put("l2", 28 + 1j)
    s.play(r3="(move -30 0)")
    s.wait_out()
    s.open_play(-30 + 5j)
    s.touch("l1", "(catch 0)")
    s.wait(3)
    s.touch("r2", "(tackle 20)")
    s.wait(3)


@scene(catch_probability=0)
def parry(s: Stage) -> None:
    s.kick_off()
    s.open_play(-48.2 + 1.6j, -1)
    s.play(l1="(catch 10)")
    s.wait(2)


@scene()
def back_pass(s: Stage) -> None:
    s.kick_off()
    s.open_play(-45 + 5j)
    s.touch("l2", "(kick 60 180)")
    s.wait(2)
    s.touch("l1", "(catch 0)")
    s.wait_out()
    s.wait(2)


@scene()
def free_kick_fault(s: Stage) -> None:
    s.kick_off()
    s.touch("l2", "(kick 3 0)")
    s.play(l2="(kick 3 0)")
    s.play(l2="(dash 10)")
    s.play(l2="(kick 10 0)")
    s.wait_out()
    s.ball(40 + 5j)
    s.wait()
    s.touch("r2", "(kick 3 0)")
    s.play(r2="(dash 100)")
    s.wait(3)


@scene()
def fouls_and_cards(s: Stage) -> None:
    s.kick_off()
    for spot, intent in (10 + 5j, "off"), (48 + 4j, "on"), (-40 + 4j, "on"):
        s.open_play(spot + 1.6)
        s.put("r2", spot, vel=0.1 + 0.05j)  # at rest, it would be set off the ball at random
        s.put("l2", spot + 0.8 + 0.1j)
        s.send("l2", "(dash 20)")
        s.send("r2", f"(tackle 0 {intent})", last=spot.real < 0)
        s.wait()
        s.wait_out()


@scene(illegal_defense_number=2, illegal_defense_duration=4)
def illegal_defence(s: Stage) -> None:
    s.kick_off()
    s.open_play(-20 + 5j)
    s.put("l2", -43 + 3j)
    s.touch("r2", "(kick 10 0)")
    s.wait_out()
    s.wait_out()


@scene(half_time=1, extra_half_time=1, penalty_shoot_outs="false")
def halves(s: Stage) -> None:
    for _ in range(4):
        s.kick_off()
        s.play(l2="(dash 100)")
        s.wait_out()
        s.wait(2)
    s.play(l2="(turn 30)", l3="(dash 100)")


@scene(half_time=1, golden_goal="true")
def golden_goal(s: Stage) -> None:
    for _ in range(2):
        s.kick_off()
        s.wait_out()
    s.kick_off()
    s.open_play(50 + 3j, 2)
    s.wait(3)


@scene(
    half_time=1, nr_normal_halfs=1, nr_extra_halfs=0, pen_nr_kicks=2, pen_max_extra_kicks=1,
    pen_setup_wait=3, pen_ready_wait=3, pen_taken_wait=6, pen_before_setup_wait=2,
)  # fmt: skip
def shoot_out(s: Stage) -> None:
    s.kick_off()
    s.wait_out()
    end = s.ball_pos.real / 10
    for turn, outcome in enumerate(("goal", "goal", "saved", "slow", "early", "goal")):
        team = s.mode[-1]
        if outcome != "early":
            s.wait_out()
        taker = {"l": ("l2", "l3", "l1"), "r": ("r2", "r1", "r3")}[team][turn // 2]
        s.touch(taker, "(kick 20 0)")
        s.put(taker, turn - 3 + 2j)
        if outcome in ("goal", "saved"):
            s.ball(end * 50 + 5j, end * (outcome == "goal"))
            s.wait()
        if outcome == "saved":
            s.touch("l1" if team == "r" else "r3", "(catch 0)")
        while not s.mode.startswith(("penalty_setup", "time_over")):
            s.wait()


@scene(player__allow_mult_default_type="false", player__subs_max=2)
def substitutions(s: Stage) -> None:
    for order in "2 7", "3 7", "9 4", "2 18":
        s.send("coach", f"(change_player_type {order})")
    s.kick_off()
    for order in "2 7", "2 8", "3 9", "1 10":
        s.play(l2="(dash 100)", l3="(dash 80 30)", r1="(dash 100)")
        s.send("coach", f"(change_player_type {order})")
    s.touch("l3", "(kick 70 10)")
    s.send("coach", "(change_player_type 2 11)")
    s.play(l2="(turn 60)")


@scene()
def monitor(s: Stage) -> None:
    s.kick_off()
    for order in "dispfoul 200 280 1", "dispfoul -330 -250 0", "dispcard 1 2 yellow":
        s.send("monitor", f"({order})")
        s.wait(2)
    for who, order in ("r3", "dispdiscard -1 3"), ("l3", "dispcard 1 3 red"):
        s.send("monitor", f"({order})")
        s.session.hang_up(who)
        s.wait(2)


@scene(coach="true", coach_w_referee="false")
def no_referee(s: Stage) -> None:
    s.kick_off()
    s.touch("l2", "(kick 100 0)")
    s.open_play(51 + 3j, 2)
    s.wait(2)
    s.touch("l1", "(catch 0)")
