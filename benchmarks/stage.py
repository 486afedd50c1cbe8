"""The stage directions that scenes are written in. Positions are in the server's frame."""

from scripted_server import PLAYERS, Session

HOMES = dict(
    zip(PLAYERS, (-50 + 1.3j, -21 - 17j, -13 + 22j, 19 - 23j, 14 + 18j, 49 - 2.1j), strict=True)
)


class Stage:
    def __init__(self, session: Session) -> None:
        self.session, self.wait, self.send = session, session.step, session.send

    @property
    def mode(self) -> str:
        return self.session.latest["l1", "fullstate"].split("(pmode ")[1].split(")")[0]

    @property
    def ball_pos(self) -> complex:
        x, y = self.session.latest["l1", "fullstate"].split("((b) ")[1].split()[:2]
        return complex(float(x), float(y))

    def play(self, **orders: str) -> None:
        """One cycle, with commands by player, in the order given."""
        for who, text in orders.items():
            self.send(who, text)
        self.wait()

    def put(self, who: str, pos: complex, body: float = 7.3, vel: complex = 0j) -> None:
        place = f"{pos.real:.4f} {pos.imag:.4f} {body} {vel.real:g} {vel.imag:g}"
        self.send("trainer", f"(move (player {who[0].upper()} {who[1]}) {place})")

    def ball(self, pos: complex, vel: complex = 0j) -> None:
        self.send("trainer", f"(move (ball) {pos.real:g} {pos.imag:g} 0 {vel.real:g} {vel.imag:g})")

    def go_home(self) -> None:
        for who, pos in HOMES.items():
            self.put(who, pos)

    def kick_off(self) -> None:
        self.go_home()
        self.send("trainer", "(start)")
        self.wait()

    def open_play(self, ball: complex, vel: complex = 0j) -> None:
        """Everyone at home, and a referee who has forgotten the last touch."""
        self.ball(5j)
        self.go_home()
        self.send("trainer", "(change_mode free_kick_l)")
        self.send("trainer", "(change_mode play_on)")
        self.ball(ball, vel)
        self.wait()

    def touch(self, who: str, command: str) -> None:
        """Bring a player up to the ball, facing roughly +x, and play it."""
        self.put(who, self.ball_pos - 0.61 - 0.13j)
        self.play(**{who: command})

    def wait_out(self) -> None:
        mode = self.mode
        while self.mode == mode:
            self.wait()
