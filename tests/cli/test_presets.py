# SPDX-License-Identifier: GPL-3.0-or-later

"""The presets against what Valgrind 3.19's own viewer shows in its fourteen modes."""

import pytest
from support import DATA, SHOP, report, run


def outline(preset, file):
    """How many rows there are, and the bytes of each at the top: negative for the folded ones."""
    rows = report('table', f'--preset={preset}', file)['rows']
    return len(rows), [row['inclusive']['total-bytes'] * (-1 if 'insignificant' in row['function'] else 1)
                       for row in rows if row['depth'] == 0]


@pytest.mark.parametrize('preset, heap, shop', [
    ('total-bytes', (15, [110400, 5000, -17]), (15, [36012000, 2637376, 516800])),
    ('total-blocks', (11, [110400, -5009, 8]), (37, [2637376, 516800, 36012000])),
    ('tiny', (11, [110400, 8, -5000, 8, 1]), (1, [-39166176])),
    ('short-lived', (10, [110400, -16, 5000, 1]), (1, [-39166176])),
    ('zero-access-bytes', (6, [110400, 5000, -17]), (9, [-36528800, 2637376])),
    ('zero-access-blocks', (11, [110400, 8, 5000, 8, 1]), (7, [2637376, -36528800])),
    ('low-access-bytes', (6, [110400, -5017]), (9, [-36528800, 2637376])),
    ('low-access-blocks', (6, [110400, -5017]), (9, [2637376, -36528800])),
    ('peak-bytes', (5, [110400, -5017]), (40, [2637376, 516800, 36012000])),
    ('exit-bytes', (5, [110400, -5017]), (7, [2637376, -36528800])),
    ('read-bytes', (13, [110400, -5017]), (27, [36012000, 516800, 2637376])),
    ('high-access-reads', (1, [-115417]), (1, [-39166176])),
    ('written-bytes', (11, [110400, 8, 8, -5001]), (11, [36012000, 2637376, 516800])),
    ('high-access-writes', (5, [-115401, 8, 8]), (1, [-39166176])),
])
def test_same_as_the_viewer(preset, heap, shop):
    assert outline(preset, DATA / 'dhat/dhat.out.heap-3.27') == heap
    assert outline(preset, SHOP / 'dhat.out.before') == shop


def test_all_is_significant_if_the_total_is_zero():
    assert outline('exit-bytes', DATA / 'dhat/dhat.out.cxx')[0] == 31


def test_needs_what_it_filters_by():
    done = run('table', '--preset=short-lived', DATA / 'dhat/dhat.out.copy', status=2)
    assert 'does not record' in done.stderr


def test_folding_functions_keeps_their_sum():
    file = SHOP / 'dhat.out.before'
    plain = report('table', '--view=functions', '--my-code', file)['rows']
    folded = report('table', '--view=functions', '--my-code', '--preset=tiny', file)['rows']
    assert any('insignificant' in row['function'] for row in folded)
    sums = [sum(row['self']['total-bytes'] for row in rows) for rows in (folded, plain)]
    assert sums[0] == sums[1]
