from dataclasses import replace

import pytest

from regista.formations.files import load_draft
from regista.formations.formation import Phase, positions
from regista.formations.lines import LINES, Shift, reshape

DRAFT = load_draft("4-3-3")
BACKS = range(1, 5)


@pytest.mark.parametrize(
    ("shift", "ball", "move"),
    [
        (Shift(depth=-3), 0j, -3),
        (Shift(follow=0.1), -18 + 0j, -1.8),
        (Shift(slide=0.1), 17j, 1.7j),  # on the wing that is only drawn in the mirror
    ],
)
def test_a_shift_moves_one_line_in_one_phase(shift, ball, move):
    before, after = DRAFT.build(), reshape(DRAFT, {(Phase.DEFENCE, "backs"): shift}).build()
    for phase in Phase:
        pairs = zip(positions(before, phase, ball), positions(after, phase, ball), strict=True)
        wanted = [move if phase == Phase.DEFENCE and i in BACKS else 0 for i in range(11)]
        assert [new - old for old, new in pairs] == pytest.approx(wanted)


def test_a_line_widens_about_its_own_middle():
    wider = reshape(DRAFT, {(Phase.DEFENCE, "backs"): Shift(width=1.2)})
    old, new = (
        [positions(draft.build(), Phase.DEFENCE, -17j)[i].imag for i in BACKS]
        for draft in (DRAFT, wider)
    )
    assert sum(new) == pytest.approx(sum(old), abs=0.03)
    assert max(new) - min(new) == pytest.approx(1.2 * (max(old) - min(old)), abs=0.02)


def test_nobody_is_pushed_off_the_pitch():
    shifts = {(Phase.ATTACK, line): Shift(15, 1.8, 0.4, 0.5) for line in LINES}
    players = reshape(DRAFT, shifts).build().shapes[Phase.ATTACK].players
    assert (abs(players.real).max(), abs(players.imag).max()) == (51.5, 33)


def test_the_phases_that_fell_back_on_a_shifted_one_stay():
    bare = replace(DRAFT, phases={Phase.ATTACK: DRAFT.phases[Phase.ATTACK]})
    after = reshape(bare, {(Phase.ATTACK, "backs"): Shift(depth=5)}).build()
    for phase in set(Phase) - {Phase.ATTACK}:
        wanted = positions(bare.build(), phase, 0j)
        assert positions(after, phase, 0j) == pytest.approx(wanted, abs=0.01)
