import pytest

from regista import (
    RegistaError,
    Schedule,
    load_team_file,
    train_outlook,
    train_positioning,
    train_tactics,
    train_trees,
)


@pytest.mark.parametrize("train", [train_outlook, train_positioning, train_tactics, train_trees])
@pytest.mark.parametrize(
    ("schedule", "message"),
    [
        (Schedule(0, 2), "needs a generation or round"),
        (Schedule(1, 0), "matches"),
        (Schedule(1, 2, seed=-1), "seed"),
        (Schedule(1, 2, jobs=-1), "jobs"),
    ],
)
def test_every_trainer_refuses_a_bad_schedule_before_it_writes(tmp_path, train, schedule, message):
    with pytest.raises(RegistaError, match=message):
        train(load_team_file(), tmp_path / "out", schedule)
    assert list(tmp_path.iterdir()) == []
