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
