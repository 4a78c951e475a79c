# SPDX-License-Identifier: GPL-3.0-or-later

"""The headers of the Callgrind family, and the habits of its producers."""

import subprocess

import pytest

from reading import DATA, functions, refusal, run, summary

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


XDEBUG = 'version: 1\ncreator: xdebug 3.2.0\nevents: Time_(10ns) Memory_(bytes)\nfl=a.php\nfn=f\n1 5 900\n'


def test_xdebug_memory_is_its_peak_and_its_summed_growth():
    text = XDEBUG + 'summary: 5 300\n==== NEW PROFILING FILE ====\n' + XDEBUG + 'summary: 5 200\n'
    assert summary(text)['totals'] == {'Time_(10ns)': 10, 'peak-bytes': 300, 'Memory_(bytes)': 1800}
    assert summary(text)['warnings'] == []
    assert '  Peak Memory 300 B\n  Summed Memory Growth 1.76 KiB\n' in run('summary', text)[1]


def test_summary_of_the_root_function_is_no_peak():
    found = summary('creator: xdebug 2.6.0\nevents: Time Memory\n'
                    'fl=a.php\nfn={main}\nsummary: 5 32\n1 5 32\n')
    assert found['totals'] == {'Time': 5, 'Memory': 32}


@pytest.mark.parametrize('text', [
    XDEBUG + 'summary: 5 300\nfn=f\n1 5 900\nsummary: 10 300\n',
    'creator: xdebug 2.5.5\nevents: Time\n' + 2 * 'fl=a.php\nfn={main}\nsummary: 5\n1 5\n',
    'events: A\nfn=(1) f\n1 1\ncfn=(7)\ncalls=1 0\n1 9\ncfn=(8)\ncalls=1 0\n1 9\n',
    'events: A\nfl=(3)\nfn=f\n1 1\n',
    'events: A\nob=(3)\nfn=f\n1 1\n',
])
def test_file_that_contradicts_itself(text):
    assert ['contradicts itself' in warning for warning in summary(text)['warnings']] == [True]


@pytest.mark.parametrize('events, first', [
    ('hits microseconds usphit', 'slow'), ('samples(count) cpu(ms) x', 'slow'), ('Ir ns x', 'often')])
def test_time_comes_before_a_count_of_hits(events, first):
    assert functions(f'events: {events}\nfn=often\n1 900 2 0\nfn=slow\n2 1 50 50\n')[0]['function'] == first


def leaks(definitely, possibly):
    return ('creator: xtree-1\nevents: RB PB IB DB DIB\nfl=UnknownFile???\nfn=UnknownFn???\n0 900\nfl=a.c\n'
            f'fn=lose\n1 0 0 0 {definitely} {definitely // 4}\nfn=child\n2 0 0 {definitely // 4}\n'
            f'fn=doubt\n3 0 {possibly}\ntotals: 900\n')


def test_leaks_are_told_apart_as_memcheck_does():
    assert run('summary', leaks(40, 7))[1].split('\n  ')[1:5] == [
        'Lost, Direct and Indirect 40 B', 'Definitely Lost 30 B', 'Indirectly Lost 10 B', 'Possibly Lost 7 B']
    exported = summary(run('export', leaks(40, 7), options=('--view=callgrind', '--output=-'))[1])
    assert (exported['totals']['DDB'], exported['warnings']) == (30, [])


@pytest.mark.parametrize('definitely, possibly, first', [
    (40, 70, ('lose', 'a.c')), (0, 70, ('doubt', 'a.c')), (0, 0, ('???', None))])
def test_worst_kind_of_leak_comes_first(definitely, possibly, first):
    row = functions(leaks(definitely, possibly))[0]
    assert (row['function'], row.get('file')) == first


def test_miss_rates():
    text = ('events: Ir I1mr ILmr Dr D1mr DLmr Dw D1mw DLmw Bc Bcm Bi Bim\n'
            'fn=f\n1 1000 10 4 300 90 10 100 10 6 40 9 10 1\nfn=g\n2 600\n')
    assert summary(text)['rates'] == {'I1-miss-rate': 0.625, 'D1-miss-rate': 25, 'LLd-miss-rate': 4,
                                      'LL-miss-rate': 1, 'mispredict-rate': 20}
    assert [row['derived']['I1-miss-rate'] for row in functions(text)] == [1, 0]
    assert '  L1 Data Miss Rate 25.0%\n' in run('summary', text)[1]
    assert summary('events: Ir Bc Bcm Bi Bim\nfn=f\n1 9 4 1\n')['rates'] == {'mispredict-rate': 25}
    assert 'rates' not in summary('events: Ir Bc Bcm Bi Bim\nfn=f\n1 9 4 -1\n')


@pytest.mark.parametrize('tool, profile', [
    ('callgrind_annotate', 'shop/callgrind.out.before'), ('ms_print', 'shop/massif.out.before'),
    ('cg_annotate', None)])
def test_report_is_no_profile(tool, profile, tmp_path):
    (tmp_path / 'flat').write_text('desc: a\ncmd: a\nevents: Ir Dr\n' + BODY + 'summary: 100 10\n')
    text = subprocess.run([tool, DATA / profile if profile else tmp_path / 'flat'], capture_output=True,
                          check=True).stdout
    assert f'a report by {tool}' in refusal(text)
