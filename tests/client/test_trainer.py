import pytest

from regista.agents.client.trainer import Trainer
from regista.soccer.errors import RegistaError
from regista.soccer.modes import Mode, Side

SCENE = '((b) 1 2 0 0) ((p "Reds" 3) 5 6 0 0 0 0) ((p "Blues" 3) 7 8 0 0 0 0))'
TEAMS = "(ok team_names (team l Blues) (team r Reds))"


def converse(server, script, *exchanges):
    def train():
        with Trainer(*server.address) as trainer:
            return script(trainer)

    running = server.pool.submit(train)
    seat = server.admit("(init ok)", "(server_param (synch_mode 1))")
    for order, *answers in (("(ear on)", "(ok ear on)"), *exchanges, ("(bye)",)):
        assert seat.hear() == order
        seat.tell(*answers)
    return running.result()


def test_a_scene_is_set_and_looked_at(server):
    def script(trainer):
        trainer.move_player("Reds", 3, 5 + 6j, body=90)
        trainer.change_mode(Mode.FREE_KICK, Side.LEFT)
        return trainer.look().players["pos"][[2, 13]], trainer.percept.calls.mode

    positions, mode = converse(
        server,
        script,
        ("(move (player Reds 3) 5.0000 6.0000 90.000 0.0000 0.0000)", "(ok move)"),
        ("(change_mode free_kick_l)", "(hear referee 0 free_kick_l)", "(ok change_mode)"),
        ("(team_names)", TEAMS),
        ("(look)", f"(ok look 0 {SCENE}"),
    )
    assert (list(positions), mode) == ([7 + 8j, 5 + 6j], Mode.FREE_KICK)


def test_in_synch_mode_the_trainer_sets_the_pace(server):
    times = converse(
        server,
        lambda trainer: [trainer.next_cycle().time for _ in range(2)],
        ("(team_names)", TEAMS),
        ("(eye on)", "(ok eye on)", f"(see_global 4 {SCENE}", "(think)"),
        ("(done)", f"(see_global 5 {SCENE}", "(think)"),
    )
    assert times == [4, 5]


def test_a_refusal_is_an_error(server):
    with pytest.raises(RegistaError, match=r"refused \(start\): illegal_mode"):
        converse(server, Trainer.start, ("(start)", "(error illegal_mode)"))
