import itertools

import numpy as np
import pytest
from scipy.interpolate import LinearNDInterpolator

from regista.formations.formation import MAX_SAMPLES, Phase, Role, positions
from regista.formations.samples import Sample, build_formation
from regista.soccer.errors import RegistaError

GRID = [complex(x, y) for x in (-40, -20, 0, 20, 40) for y in (-30, -15, 0, 15, 30)]


def following(balls, place=lambda ball: ball):
    """Where player 11 stands, in a formation that has him at `place(ball)` in every sample."""
    samples = [Sample(ball, [0j] * 10 + [place(ball)], "test") for ball in balls]
    formation = build_formation([Role.STRIKER] * 11, {Phase.ATTACK: samples})
    return lambda ball: positions(formation, Phase.ATTACK, ball)[10]


def scattered(seed, count):
    chance = np.random.default_rng(seed)
    return chance.uniform(-52, 52, count).round(3) + 1j * chance.uniform(-34, 34, count).round(3)


def curved(ball):
    return complex(30 * np.sin(ball.real * ball.imag / 300 + 1), ball.imag * ball.real / 60)


@pytest.mark.parametrize("count", [4, 30, MAX_SAMPLES])
def test_positions_agree_with_scipys_delaunay_interpolation(count):
    balls, probes = scattered(count, count), scattered(1, 400)
    reference = LinearNDInterpolator(np.c_[balls.real, balls.imag], [curved(b) for b in balls])
    wanted, striker = reference(probes.real, probes.imag), following(balls, curved)
    inside = ~np.isnan(wanted)
    assert inside.any()
    assert [striker(ball) for ball in probes[inside]] == pytest.approx(wanted[inside])


def test_a_grid_is_covered_on_its_lines_too_and_is_left_by_its_nearest_edge():
    striker = following(GRID)
    for x, y in itertools.product(range(-60, 61, 5), range(-45, 46, 5)):
        assert striker(complex(x, y)) == pytest.approx(
            complex(np.clip(x, -40, 40), np.clip(y, -30, 30))
        )


def test_mirrored_samples_on_a_grid_play_mirrored_between_them():
    striker = following(GRID, lambda ball: complex(ball.real * abs(ball.imag) / 40, ball.imag))
    for ball in scattered(2, 100):
        assert striker(ball.conjugate()) == pytest.approx(striker(ball).conjugate())


@pytest.mark.parametrize(
    ("balls", "ball", "nearest"),
    [
        ([5 + 5j], -30j, 5 + 5j),
        ([-10 + 0j, 10 + 0j], 4 + 9j, 4),
        ([-10 + 0j, 10 + 0j], 40 + 9j, 10),
        ([10j, -10j, 0j, 20j], 7 + 15j, 15j),
        ([0j, 10 + 10j, 20 + 20j], 30 + 0j, 15 + 15j),
        ([0j, 20 + 0j, 20j], 20 + 20j, 10 + 10j),
    ],
)
def test_few_or_collinear_samples(balls, ball, nearest):
    assert following(balls)(ball) == pytest.approx(nearest)


def test_a_middle_sample_on_a_line_counts():
    assert following([-20 + 0j, 0j, 20 + 0j], abs)(5 + 9j) == pytest.approx(5)


def test_too_many_samples_and_a_ball_that_is_nowhere_are_refused():
    with pytest.raises(RegistaError, match="more than 256 samples"):
        following(scattered(0, MAX_SAMPLES + 1))
    with pytest.raises(RegistaError, match="nowhere near the pitch"):
        following(GRID)(complex("nan"))
