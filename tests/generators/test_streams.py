"""A seed gives the graph that it gave in the first edition.

Students' personal numbers depend on that, so these checksums must never be updated.
"""

import zlib
from functools import partial

import numpy as np
import pytest

import netlab as nl
from netlab.generators.switching import FEW_NODES

DEGREES = [30, 12, 9, 9] + [3, 2, 1] * 40
REVERSED = DEGREES[::-1]


def switched(*, directed, rng, **options):
    graph = nl.gnm(40, 300, directed=directed, rng=rng)
    return nl.switch_edges(graph, rng=rng, **options)


@pytest.mark.parametrize(
    ("draw", "checksum"),
    [
        (partial(nl.gnp, 300, 0.03), 0x96BA8F4D),
        (partial(nl.gnp, 300, 0.03, directed=True), 0x087970A0),
        (partial(nl.gnm, 300, 900), 0x07F439BE),
        (partial(nl.watts_strogatz, 300, 6, 0.3), 0x7EFEEBBD),
        (partial(nl.watts_strogatz, 100_000, 10, 0.9), 0xFE02B927),  # several blocks
        (partial(nl.newman_watts, 300, 6, 0.3), 0x3333AD6E),
        (partial(nl.kleinberg, 30, 2), 0x4BD95802),
        (partial(nl.kleinberg, 30, 1, links=2, torus=True), 0x2F71766D),
        (partial(nl.price, 300, 3, a=0.5), 0x208893E8),
        (partial(nl.barabasi_albert, 300, 3), 0xD7B91568),
        (partial(nl.barabasi_albert, 300, 3, tau=1.5), 0x41C24DB7),
        (partial(nl.vertex_copying, 300, 0.4), 0x05C48172),
        (partial(nl.vertex_copying, 300, 0.4, c=3, directed=True), 0x8E3599F4),
        (partial(nl.sample_power_law, 300, 2.2, k_min=2), 0xA5D48B00),
        (partial(nl.match_stubs, DEGREES), 0xB99F515E),
        (partial(nl.erased_configuration, DEGREES), 0xE2AA0D45),
        (partial(nl.configuration_model, DEGREES), 0x6E0592D7),
        (
            partial(nl.configuration_model, DEGREES, in_degrees=REVERSED),
            0x60A86FC2,
        ),
        (partial(switched, directed=False), 0x39EDB64C),
        (partial(switched, directed=True), 0x7FA8011B),
        (partial(switched, directed=True, keep_mutual=True), 0xE4554A54),
    ],
)
def test_a_seed_gives_what_it_always_gave(draw, checksum):
    drawn = draw(rng=1)
    numbers = drawn.edges if isinstance(drawn, nl.Graph) else drawn
    assert zlib.crc32(np.ascontiguousarray(numbers, "<i8")) == checksum


@pytest.mark.parametrize(
    ("draw", "following"),
    [
        (partial(nl.barabasi_albert, 9_000, 7), 0x04C8E504),
        (partial(nl.price, 200, 60, a=0.1), 0x689222BA),
        (partial(nl.match_stubs, DEGREES * 200), 0x0B98F02C),
    ],
)
def test_drawing_ahead_leaves_the_generator_where_it_always_was(draw, following):
    rng = np.random.default_rng(1)
    draw(rng=rng)
    assert rng.integers(2**32) == following


@pytest.mark.parametrize("directed", [False, True])
def test_switching_does_not_depend_on_how_the_edges_are_looked_up(directed):
    graph = nl.gnm(40, 300, directed=directed, rng=1)
    padded = nl.Graph.from_edges(graph.edges, n=FEW_NODES + 1, directed=directed)
    by_matrix, by_hash = (nl.switch_edges(each, rng=2) for each in (graph, padded))
    assert by_matrix.edges.tolist() == by_hash.edges.tolist()
