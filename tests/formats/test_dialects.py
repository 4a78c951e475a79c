"""The headers of the Callgrind family, and the habits of its producers."""

import pytest

from reading import DATA, functions, run, summary

CALLGRIND = 'version: 1\ncreator: callgrind-3.19.0\n'
BODY = 'fl=a.c\nfn=f\n1 60 6\nfn=g\n2 40 4\n'


@pytest.mark.parametrize('text, complete, warnings', [
    (CALLGRIND + 'events: Ir Dr\ntotals: 100 10\n' + BODY, True, 0),
    (CALLGRIND + 'events: Ir Dr\ntotals: 150 10\n' + BODY, False, 1),
    (CALLGRIND + 'events: Ir Dr\ntotals: 50 10\n' + BODY, True, 1),
    (CALLGRIND + 'events: Ir Dr\nsummary: 100 10\n' + BODY, False, 1),
    (CALLGRIND + 'events: Ir Dr\nsummary: 18446744073709551000\n' + BODY + 'totals: 100\n', True, 0),
    (CALLGRIND + 'events: Ir Dr\n' + BODY + 'totals: 101 10\n', True, 1),
    (CALLGRIND + 'events: Ir Dr\n' + BODY + 'totals: 100 10', True, 0),
    (CALLGRIND + 'events: Ir Dr\n' + BODY + 'totals: 100 1', False, 1),
    (CALLGRIND + 'events: Ir Dr\n' + BODY + 'cfn=f\ncalls=1 0\ntotals: 100 10\n', False, 1),
    ('events: Ir Dr\ncreator: callgrind-3.19.0\n' + BODY, False, 1),
    ('creator: callgrind_converter\nevents: Ir Dr\n' + BODY, True, 0),
    ('totals: 100 10\nsummary: 7\nevents: Ir Dr\nfuture-key: 1\n' + BODY, True, 0),
    ('events: Ir Dr\ntotals: 0\n' + BODY, True, 0),
    ('events: Ir Dr\n' + BODY + '3 5', False, 1),
    ('cmd: a\nevents: Ir Dr\n' + BODY, False, 1),
    ('cmd: a\nevents: Ir Dr\nsummary: 100 10\n' + BODY, True, 0),
    ('cmd: a\nevents: Ir Dr\nsummary: 150 10\n' + BODY, False, 1),
    ('cmd: a\nevents: Ir Dr\n' + BODY + 'cfn=f\ncalls=1 0\n2 60\n', True, 0),
])
def test_totals_and_endings(text, complete, warnings):
    found = summary(text)
    assert found['totals'] == {'Ir': 100, 'Dr': 10}
    assert (found['complete'], len(found['warnings'])) == (complete, warnings)


def test_cut_between_dumps_is_mentioned():
    text = (DATA / 'callgrind' / 'callgrind.out.combined').read_text()
    assert 'later ones are missing' in summary(text[:text.index('part: 3')])['warnings'][0]


def test_xdebug_clock_that_stepped_back():
    found = summary(f'creator: xdebug 2.9.8\nevents: Time\nfn=f\n1 10\n1 {2**64 - 3}\nsummary: 7\n')
    assert (found['totals'], found['complete']) == ({'Time': 7}, True)


def test_no_functions():
    assert summary('events: Ir\n')['totals'] == {'Ir': 0}


@pytest.mark.parametrize('header, command', [
    (CALLGRIND + 'cmd:  a\\nb\\\\n\nfuture-key: 1\n', 'a\nb\\n'),
    ('cmd: a\\n\n\n# b\nsnapshot=1\nc\n', 'a\\n\n\n# b\nsnapshot=1\nc'),
])
def test_command(header, command):
    assert summary(header + 'events: Ir Dr\n' + BODY)['command'] == command


def test_formulas():
    found = summary('event: Y = X + 2 * Ir : Why\nevent: X = Ir + 10 Dr\nevent: Loop = Loop + Ir\n'
                    'events: Ir Dr\n' + BODY)
    assert found['totals'] == {'Ir': 100, 'Dr': 10, 'X': 200, 'Y': 400}
    assert '“Loop” is left out' in found['warnings'][0]


def test_derived_cache_events():
    totals = summary(DATA / 'callgrind' / 'callgrind.out.cache')['totals']
    assert (totals['L1m'], totals['LLm'], totals['Bm']) == (95, 95, 181)
    assert totals['CEst'] == 20580 + 10 * 181 + 10 * 95 + 100 * 95


@pytest.mark.parametrize('name, total', [
    ('cachegrind.out.xdebug3', '1.33 ms'),
    ('cachegrind.out.xdebug2-derived', '1.32 ms'),
    ('callgrind.out.yappi', '293 µs'),
    ('callgrind.out.ruby-prof', '122 µs'),
    ('callgrind.out.remake', '214 ms'),
    ('pyprof2calltree.callgrind', '49.3 µs'),
    ('pprof.callgrind', '180 ms'),
    ('xtmemory.kcg', '500 B'),
])
def test_units(name, total):
    assert total in run('summary', DATA / 'callgrind' / name)[1]


def test_callee_is_bound_to_its_only_block():
    rows = functions('events: A\nob=app\nfl=/src/a.c\nfn=f\n1 1\ncob=\ncfi=a.c\ncfn=g [1/2]\ncalls=1 0\n1 5\n'
                     'fn=g\n2 5\nfl=/src/b.c\nfn=g\n2 7\n')
    assert sorted((row['function'], row['file'], row['calls']) for row in rows) == [
        ('f', '/src/a.c', 0), ('g', '/src/a.c', 1), ('g', '/src/b.c', 0)]
