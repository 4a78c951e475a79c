"""Whose code is whose."""

import pytest
from support import DATA, MALLOC, SHOP, callgrind, dhat, record, report

MAIN = '0x109900: main (main.c:9)'
LIBC = ('/usr/lib/libc.so.6', '???', 'puts', 1)


def visible(file='-', **options):
    rows = report('table', '--my-code', '--view=functions', file, **options)['rows']
    return {row['function'] for row in rows} - {'System Code'}


def test_shop():
    own = {'main', 'load_orders(int)', 'log_event(int)', 'collect_ids(Order*)', 'format_price(Order*)',
           'make_scratch()', 'build_index(Order*)'}
    assert visible(SHOP / 'dhat.out.before') == own
    assert visible(SHOP / 'callgrind.out.before') == own | {
        'xmalloc(unsigned long)', 'parse_expr(int)', 'parse_term(int)', 'cmp_ids(void const*, void const*)'}


def test_first_frame_is_not_dropped_blindly():
    assert {'hot', 'wrap'} <= visible(DATA / 'dhat/dhat.out.heap-3.27')


@pytest.mark.parametrize('file, name, is_own', [
    ('/src/a.cpp', 'core::Engine::run(int) const', True),
    ('/src/a.cpp', 'void alloc::Arena<int>::grow<long>()', True),
    ('/src/a.cpp', 'std::vector<int> load<std::string>(int)', True),
    ('/src/a.cpp', 'main::{lambda(int)#1}::operator()(int) const', True),
    ('???', 'getline', True),
    ('/src/main.rs', '<app::Tree as core::ops::drop::Drop>::drop', True),
    ('???', 'core::fmt::write', False),
    ('???', '<alloc::string::String as core::fmt::Write>::write_str', False),
    ('???', 'int* std::__copy<int>(int*)', False),
    ('/usr/include/boost/any.hpp', 'boost::any::swap(boost::any&)', False),
])
def test_function_in_the_program(file, name, is_own):
    assert visible(input=callgrind(('/src/app', file, name, 1), LIBC)) == ({name} if is_own else set())


def test_c_library_with_debug_information_is_told_by_its_neighbours():
    assert visible(input=dhat(record(MALLOC, '0x4950100: create_token_tree (regcomp.c:3)',
                                     '0x4952000: regcomp (regcomp.c:9)', '0x4853000: mine (lib.c:1)',
                                     MAIN))) == {'mine', 'main'}


def test_own_function_named_like_the_c_library():
    assert visible(input=dhat(record(MALLOC, '0x10A100: getline (util.c:3)', '0x10A200: read_all (util.c:9)',
                                     MAIN))) == {'getline', 'read_all', 'main'}


def test_rust_frames_that_lost_their_namespace():
    inlined = ['0x11E000: allocate (alloc.rs:429)', '0x11E000: do_alloc<A> (src/raw/alloc.rs:19)',
               '0x11E000: insert<K, V> (map.rs:9)', '0x11E000: app::index (app.rs:6)']
    assert visible(input=dhat(record(MALLOC, *inlined))) == {'app::index'}


def uses(helper, *sizes, blocks=50):
    return [record(MALLOC, f'0x109100: {helper} (util.c:3)', f'0x1092{i}0: user{i} (a.c:{i + 1})',
                   blocks=blocks, size=size, acc=[-size, 2 * blocks]) for i, size in enumerate(sizes)]


@pytest.mark.parametrize('helper, sizes, blocks, is_wrapper', [
    ('xmalloc', [8], 50, True),
    ('pool_alloc', [8, 24], 50, True),
    ('grab', [8, 24, 64], 50, True),
    ('grow_by_realloc', [8], 50, False),
    ('node_alloc', [24, 24, 24], 50, False),
    ('new_node', [24, 24, 24, 24], 50, False),
    ('read_file', [100, 200, 300], 1, False),
])
def test_wrapper(helper, sizes, blocks, is_wrapper):
    assert (helper not in visible(input=dhat(*uses(helper, *sizes, blocks=blocks)))) == is_wrapper


@pytest.mark.parametrize('frame, is_wrapper', [
    ('regrab (util.c:8)', True), ('regrab (other.c:8)', False), ('make_table (util.c:8)', False)])
def test_twin_of_a_wrapper(frame, is_wrapper):
    shown = visible(input=dhat(*uses('grab', 8, 24, 64), record(MALLOC, f'0x109180: {frame}', MAIN)))
    assert (frame.split()[0] not in shown) == is_wrapper


@pytest.mark.parametrize('pattern, left', [
    ('app::*', {'puts', 'g'}), ('app::f', {'puts', 'g'}), ('b.c', {'puts', 'app::f(int)'}),
    ('libc', {'app::f(int)', 'g'}),
])
def test_hide(pattern, left):
    text = callgrind(('/app', '/src/a.c', 'app::f(int)', 1), ('/app', '/src/b.c', 'g', 1), LIBC)
    rows = report('table', f'--hide={pattern}', '-', input=text)['rows']
    assert {row['function'] for row in rows} == left | {'System Code'}
