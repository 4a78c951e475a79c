# SPDX-License-Identifier: GPL-3.0-or-later

"""Programs with planted problems, built and profiled on the spot."""

import subprocess

import pytest
from support import DATA, report

SOURCES = DATA / 'src'
C_FUNCTIONS = {'main', 'warm_cache', 'append_text', 'make_key', 'remember', 'relay', 'by_value', 'worker',
               'grab', 'regrab', 'open_session', 'touch_session'}


def profile(program, tool, *options):
    out = program.with_name(f'{tool}.out')
    subprocess.run(['valgrind', '-q', f'--tool={tool}', f'--{tool}-out-file={out}', *options, program],
                   check=True)
    return out


def findings(file):
    return {found['function']: found['kind'] for found in report('summary', file)['findings']}


@pytest.fixture(scope='module')
def c_program(tmp_path_factory):
    folder = tmp_path_factory.mktemp('planted')
    library = folder / 'libown.so'
    subprocess.run(['gcc', '-g', '-shared', '-fPIC', SOURCES / 'planted-library.c', '-o', library],
                   check=True)
    subprocess.run(['gcc', '-g', '-pthread', SOURCES / 'planted.c', library, '-o', folder / 'a'], check=True)
    return folder / 'a'


def test_blocks_in_c(c_program):
    assert findings(profile(c_program, 'dhat')) == {
        'append_text': 'grows-in-steps', 'warm_cache': 'never-read', 'remember': 'live-at-exit',
        'open_session': 'unused-bytes', 'make_key': 'churn'}


def test_calls_in_c(c_program):
    file = profile(c_program, 'callgrind')
    assert findings(file) == {'make_key': 'library-cost'}

    rows = report('table', '--my-code', '--view=top-down', file)['rows']
    assert {row['function'] for row in rows} == C_FUNCTIONS | {'System Code'}
    assert [row['depth'] for row in rows if row['function'] == 'worker'] == [0]
    assert [row['function'] for row in rows if 'through-hidden' in row.get('marks', [])] == ['by_value']


@pytest.mark.parametrize('level', ['-O0', '-O2'])
def test_cxx(level, tmp_path):
    subprocess.run(['g++', '-g', level, SOURCES / 'planted.cpp', '-o', tmp_path / 'a'], check=True)
    assert findings(profile(tmp_path / 'a', 'dhat')) == {
        'core::reserve_exactly()': 'grows-in-steps', 'core::frame_buffer()': 'never-read',
        'core::enrol(int)': 'live-at-exit', 'core::Pool<core::Particle>::fill(int)': 'unused-bytes',
        'core::label(int)': 'churn'}
    assert findings(profile(tmp_path / 'a', 'massif', '--detailed-freq=1')) == {
        'core::enrol(int)': 'keeps-growing'}


def build(folder, source, *options):
    subprocess.run(['g++' if source.endswith('.cpp') else 'gcc', '-g', *options, SOURCES / source, '-o',
                    folder / 'a'],
                   check=True, stderr=subprocess.DEVNULL)
    return folder / 'a'


def own_functions(file):
    rows = report('table', '--my-code', '--view=functions', file)['rows']
    return [row['function'].split('(')[0] for row in rows
            if not row['function'].startswith(('System Code', '('))]


def test_waste(tmp_path):
    assert findings(profile(build(tmp_path, 'wasteful.c', '-fno-builtin'), 'dhat')) == {
        'load_table': 'hardly-read', 'make_list': 'spare-capacity', 'make_word': 'tiny-blocks'}


@pytest.mark.parametrize('source, tool', [
    ('varied-sizes.c', 'dhat'), ('one-resized-buffer.c', 'dhat'), ('wrapped-counts.c', 'dhat'),
    ('all-freed.c', 'massif')])
def test_ordinary_code_is_not_accused(source, tool, tmp_path):
    assert findings(profile(build(tmp_path, source), tool)) == {}


def test_memory_that_dhat_is_blind_to(tmp_path):
    found, = report('summary', profile(build(tmp_path, 'coroutine-stacks.c'), 'dhat'))['findings']
    assert found['text'].startswith('DHAT saw no read') and 'stacks in the heap' in found['advice']


@pytest.mark.parametrize('tool', ['callgrind', 'cachegrind'])
def test_misses(tool, tmp_path):
    file = profile(build(tmp_path, 'cache-misses.c', '-O2'), tool, '--cache-sim=yes', '--branch-sim=yes',
                   '--I1=32768,8,64', '--D1=32768,8,64', '--LL=8388608,16,64')
    assert findings(file) == {'cols': 'cache-misses', 'branchy': 'branch-misses'}


@pytest.mark.parametrize('tool', ['callgrind', 'cachegrind'])
def test_hot_function_that_starts_with_inlined_code(tool, tmp_path):
    assert own_functions(profile(build(tmp_path, 'own-hidden.cpp', '-O2'), tool))[:2] == ['hot', 'warm']


@pytest.mark.parametrize('tool', ['callgrind', 'cachegrind'])
def test_code_inlined_into_the_start_of_a_thread(tool, tmp_path):
    file = profile(build(tmp_path, 'thread-lambda.cpp', '-O2', '-pthread'), tool)
    first = report('table', '--my-code', file)['rows'][0]
    assert first['file'].endswith('thread-lambda.cpp') and first['function'].endswith('_M_run()')


def test_own_file_with_a_name_from_the_c_library(tmp_path):
    (tmp_path / 'fileops.c').write_text('#include <stdlib.h>\nvoid *slurp (void) { return malloc (9000); }\n')
    (tmp_path / 'a.c').write_text('void *slurp (void);\nint main (void) { return !slurp (); }\n')
    subprocess.run(['gcc', '-g', 'a.c', 'fileops.c', '-o', 'a'], cwd=tmp_path, check=True)
    assert own_functions(profile(tmp_path / 'a', 'dhat')) == ['slurp', 'main']


@pytest.mark.parametrize('tool, options', [
    ('dhat', ()), ('dhat', ('--fullpath-after=', '--num-callers=100')), ('massif', ('--threshold=0',)),
    ('massif', ('--threshold=0', '--fullpath-after=')), ('callgrind', ()), ('cachegrind', ())])
def test_no_rows_of_the_c_library(tool, options, tmp_path):
    assert own_functions(profile(build(tmp_path, 'libc-allocates.c'), tool, *options)) == ['main']


@pytest.mark.parametrize('debug', ['-g', '-g0'])
def test_static_program(debug, tmp_path):
    file = profile(build(tmp_path, 'varied-sizes.c', '-static', debug), 'callgrind')
    assert {name for name in own_functions(file) if '+0x' not in name} == {'main', 'receive'}
