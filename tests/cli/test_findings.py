"""Each rule finds its problem, and keeps quiet about what only looks like it."""

import pytest
from support import DATA, MALLOC, RUN_LENGTH, SHOP, dhat, record, report

STACK = (MALLOC, '0x109100: f (a.c:3)', '0x109200: main (a.c:9)')
STEPS = sum(range(1, 1001))


def summarize(text):
    return report('summary', '-', input=text)


def kinds(text):
    return [finding['kind'] for finding in summarize(text)['findings']]


@pytest.mark.parametrize('name, expected', [
    ('dhat.out.before', [('grows-in-steps', 'collect_ids(Order*)', 30), ('never-read', 'make_scratch()', 42),
                         ('unused-bytes', 'load_orders(int)', 15), ('live-at-exit', 'log_event(int)', 21),
                         ('churn', 'format_price(Order*)', 37)]),
    ('massif.out.before', [('keeps-growing', 'log_event(int)', 21)]),
    ('callgrind.out.before', [('library-cost', 'format_price(Order*)', 38)]),
])
def test_shop(name, expected):
    summary = report('summary', SHOP / name)
    assert [(found['kind'], found['function'], found['line']) for found in summary['findings']] == expected
    assert summary['advice'] == []


def test_fixed_problem_is_gone():
    assert 'collect_ids' not in str(report('summary', SHOP / 'dhat.out.after')['findings'])


@pytest.mark.parametrize('counts', [
    pytest.param(dict(tb=8 * STEPS, mb=8000, mbk=1), id='maximum recorded'),
    pytest.param(dict(tb=8 * STEPS), id='even steps'),
    pytest.param(dict(tb=8 * STEPS + 1000), id='even steps and a terminator'),
    pytest.param(dict(tb=8 * STEPS, mb=800, mbk=1), id='stale maximum'),
    pytest.param(dict(tb=4_321_987, tl=50_000), id='copied faster than the program could'),
    pytest.param(dict(tb=4_321_987, rb=4_321_987 - 8653), id='last block never read'),
])
def test_growth(counts):
    assert kinds(dhat(record(*STACK, blocks=1000, **counts))) == ['grows-in-steps']


@pytest.mark.parametrize('counts', [
    pytest.param(dict(size=3000), id='buffer of one size'),
    pytest.param(dict(tb=4_321_987), id='buffers of any size'),
    pytest.param(dict(size=65536, tl=50_000), id='buffer that system calls fill'),
    pytest.param(dict(size=2100, rb=2096 * 1000), id='buffer with an unread tail'),
    pytest.param(dict(tb=8 * STEPS, tl=500 * RUN_LENGTH), id='blocks that live side by side'),
    pytest.param(dict(tb=8 * STEPS, rb=1000), id='never copied'),
])
def test_no_growth(counts):
    assert 'grows-in-steps' not in kinds(dhat(record(*STACK, blocks=1000, **counts)))


def test_unused_bytes_away_from_the_peak():
    assert kinds(dhat(record(*STACK, blocks=5000, size=64, tl=2000 * RUN_LENGTH, rb=40000, wb=40000,
                             acc=[-8, 10000, -56, 0]))) == ['unused-bytes']


def test_counts_that_came_round_to_zero_are_no_unused_bytes():
    blocks = 32768
    assert kinds(dhat(record(*STACK, blocks=blocks, size=64, tl=blocks * RUN_LENGTH, wb=blocks * 72,
                             acc=[-8, 32768, -56, 0]))) == []


def test_problem_of_one_caller():
    helper = STACK[:2]
    found, = summarize(dhat(record(*helper, '0x109300: used (a.c:20)', size=100),
                            record(*helper, '0x109400: wasted (a.c:30)', size=1 << 20, rb=0)))['findings']
    assert (found['kind'], found['function']) == ('never-read', 'f')
    assert found['text'] == 'When called from wasted: 1.00 MiB written and never read'


@pytest.mark.parametrize('frame', ['0x109100: ??? (in /a)', '0x4900000: ??? (in /usr/lib/libstdc++.so.6)'])
def test_only_named_code_of_the_user_is_blamed(frame):
    assert kinds(dhat(record(MALLOC, frame, size=72704, rb=0))) == []


def massif(*sizes):
    """A size of None is left out as too small."""
    text = 'desc: (none)\ncmd: a\ntime_unit: i\n'
    for number, size in enumerate(sizes):
        line = f'{size} 0x1091: f (a.c:3)' if size else "9 in 1 place, below massif's threshold (1.00%)"
        text += (f'snapshot={number}\ntime={number}\nmem_heap_B={size or 9}\nmem_heap_extra_B=0\n'
                 f'mem_stacks_B=0\nheap_tree=detailed\nn1: {size or 9} (heap allocation functions) etc.\n'
                 f' n0: {line}\n')
    return text


@pytest.mark.parametrize('sizes, expected', [
    ((1, 100_000, 200_000, 307_200), ['Rises to 300 KiB over the last 4 snapshots with stacks']),
    ((None, None, 100_000, 200_000, 307_200), ['Rises to 300 KiB over the last 4 snapshots with stacks']),
    ((1, 100_000, 100_000, 200_000, 307_200), ['Rises to 300 KiB over the last 5 snapshots with stacks']),
    ((100_000, 200_000, 300_000), []),
    ((1, 100_000, 200_000, 300_000, 250_000), []),
    ((1, 100_000, 200_000, 300_000, 300_000, 300_000), []),
])
def test_keeps_growing(sizes, expected):
    assert [found['text'] for found in summarize(massif(*sizes))['findings']] == expected


def calls_library(count, cost, inlined=''):
    return summarize(f'events: Ir\nob=/a\nfl=/a.c\nfn=f\n1 {100 - cost}\n{inlined}cob=/usr/lib/libz.so\n'
                     f'cfi=???\ncfn=crc\ncalls={count} 0\n7 {cost}\nob=/usr/lib/libz.so\nfl=???\nfn=crc\n'
                     f'0 {cost}\n')['findings']


def test_library_cost():
    found, = calls_library(500, 40)
    assert (found['line'], found['text']) == (7, 'Spends 40.0% of the run in crc (500 calls)')
    assert 'line' not in calls_library(500, 40, 'fi=/usr/include/z.h\n')[0]
    assert calls_library(500, 9) == []
    assert calls_library(1, 96) == []


@pytest.mark.parametrize('name, option', [
    ('dhat/dhat.out.stripped', '-g'),
    ('dhat/dhat.out.two-callers', '--num-callers'),
    ('massif/vgdb-plain.out', '--detailed-freq'),
    ('cachegrind/cachegrind.out.3.27', '--tool=callgrind'),
])
def test_advice_names_the_option(name, option):
    advice, = report('summary', DATA / name)['advice']
    assert f' {option}' in advice


def test_advice_when_the_largest_stack_never_reaches_own_code():
    library = [f'0x49000{i}0: deep{i} (in /usr/lib/libz.so)' for i in range(8)]
    small = [record(MALLOC, f'0x1090{i}0: main (a.c:{i + 1})') for i in range(8)]
    assert '--num-callers' in summarize(dhat(record(MALLOC, *library, size=9000), *small))['advice'][0]
    assert summarize(dhat(record(MALLOC, *library, size=9), *small))['advice'] == []
