"""Delaunay triangles of points with whole coordinates.

Python's integers make every test exact, so grids and points in a line need no tolerance. For a
formation's few points this takes far less time than importing scipy would.
"""

from itertools import pairwise

Point = tuple[int, int]
Edge = tuple[int, int]
Triangle = tuple[int, int, int]


def _turn(a: Point, b: Point, c: Point) -> int:
    """Twice the triangle's area; positive if it turns from +x to +y."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _height(point: Point) -> int:
    """On the paraboloid whose lower hull is the triangulation.

    The small last term settles ties alike on both wings, so a mirrored formation plays mirrored.
    """
    x, y = point
    return ((x * x + y * y) << 96) + x * abs(y)


def _in_circle(a: Point, b: Point, c: Point, d: Point) -> bool:
    lifted = _height(a) * _turn(b, c, d) + _height(b) * _turn(c, a, d) + _height(c) * _turn(a, b, d)
    return lifted > _height(d) * _turn(a, b, c)


def _add(apexes: dict[Edge, int], a: int, b: int, c: int) -> None:
    apexes[a, b], apexes[b, c], apexes[c, a] = c, a, b


def _sweep(points: list[Point]) -> tuple[dict[Edge, int], list[Edge]]:
    """Any triangulation, as the third corner for each directed edge; and the hull."""
    apexes: dict[Edge, int] = {}
    low: list[int] = []
    high: list[int] = []
    for new in sorted(range(len(points)), key=points.__getitem__):
        while len(low) > 1 and _turn(points[low[-2]], points[low[-1]], points[new]) < 0:
            _add(apexes, low.pop(), low[-1], new)
        while len(high) > 1 and _turn(points[high[-2]], points[high[-1]], points[new]) > 0:
            _add(apexes, new, high[-2], high.pop())
        low.append(new)
        high.append(new)
    return apexes, sorted({*pairwise(low), *pairwise(high)}) or [(0, 0)]


def _flip_to_delaunay(points: list[Point], apexes: dict[Edge, int]) -> None:
    doubtful = [(a, b) for a, b in apexes if a < b]
    while doubtful:
        a, b = doubtful.pop()
        if (a, b) in apexes and (b, a) in apexes:
            c, d = apexes[a, b], apexes[b, a]
            if _in_circle(points[a], points[b], points[c], points[d]):
                del apexes[a, b], apexes[b, a]
                _add(apexes, a, d, c)
                _add(apexes, b, c, d)
                doubtful += [(a, d), (d, b), (b, c), (c, a)]


def triangulate(points: list[Point]) -> tuple[list[Triangle], list[Edge]]:
    """The triangles and the hull's edges, as indices of distinct points.

    Points in a line give edges alone, and a single point gives an edge to itself.
    """
    apexes, hull = _sweep(points)
    _flip_to_delaunay(points, apexes)
    return sorted((a, b, c) for (a, b), c in apexes.items() if a < b and a < c), hull
