import pytest
from playwright.sync_api import expect

from regista import Phase, RegistaError, load_formation, positions
from regista.formations.files import load_draft
from regista.formations.formation import Role
from regista.formations.yaml_format import format_draft, parse_draft
from regista.soccer.records import raw_bytes
from regista.viewer.pages import edit_formation


def test_dragging_makes_a_sample_that_is_saved_as_yaml(visit, serve, tmp_path):
    (out := tmp_path / "mine.yaml").write_text("precious")
    tab = visit(serve(edit_formation("4-3-3", out=out)))
    expect(tab("#sample-state")).to_have_text("Ball at 0, 0: a sample")
    tab.drag((0, 0), (26, -8))
    expect(tab("#sample-state")).to_have_text("Ball at 26, -8: blended from the samples around it")
    blend = positions(load_formation("4-3-3"), Phase.ATTACK, 26 - 8j)
    assert tab.place("[data-shirt='9']") == pytest.approx(blend[8], abs=1e-3)
    tab.drag((blend[8].real, blend[8].imag), (45, -30))
    expect(tab("#sample-state")).to_have_text("Ball at 26, -8: a sample")
    tab.press("Control+z")
    expect(tab("#sample-state")).to_contain_text("blended")
    tab.button("Redo").click()
    expect(tab("#sample-state")).to_contain_text("a sample")

    when_asked = []
    tab.page.once("dialog", lambda ask: when_asked.append(out.read_text()) or ask.accept())
    tab.button("Save").click()
    expect(tab("#save-state")).to_contain_text("Saved as")
    assert when_asked == ["precious"]
    saved = load_formation(out)
    assert positions(saved, Phase.ATTACK, 26 - 8j)[8] == pytest.approx(45 - 30j, abs=0.15)
    assert positions(saved, Phase.ATTACK, 26 + 8j)[9] == pytest.approx(45 + 30j, abs=0.15)
    assert positions(saved, Phase.ATTACK, 26 - 8j)[3] == pytest.approx(blend[3], abs=0.01)

    tab.button("Kick off").click()
    expect(tab(".sample")).to_have_count(1)
    tab.drag((-10, 0), (10, 0))
    expect(tab("#toast")).to_contain_text("player 11 must kick off at x <= 0")


@pytest.mark.parametrize("name", ["4-3-3", "4-4-2"])
def test_a_formation_survives_being_written(name):
    again = parse_draft(format_draft(load_draft(name)), name).build()
    assert (raw_bytes(again) == raw_bytes(load_formation(name))).all()


def test_an_edit_on_the_mirrored_wing_changes_the_sample_behind_it():
    draft = load_draft("4-3-3")
    ball = next(one.ball for one in draft.phases[Phase.ATTACK] if one.ball.imag).conjugate()
    edited = draft.move_player(Phase.ATTACK, ball, 10, 5 + 20j)
    assert len(edited.phases[Phase.ATTACK]) == len(draft.phases[Phase.ATTACK])
    assert positions(edited.build(), Phase.ATTACK, ball.conjugate())[8] == pytest.approx(5 - 20j)


def test_a_phase_without_samples_borrows_them_until_it_is_edited():
    draft = load_draft("4-3-3").remove_sample(Phase.KICK_OFF, 0j)
    assert Phase.KICK_OFF not in draft.phases
    edited = draft.move_player(Phase.KICK_OFF, 0j, 11, -12 + 1j)
    before, after = (positions(one.build(), Phase.KICK_OFF, 0j) for one in (draft, edited))
    assert after == pytest.approx([*before[:10], -12 + 1j], abs=0.01)
    with pytest.raises(RegistaError, match="one goalie, not 2"):
        draft.give_role(5, Role.GOALIE)
