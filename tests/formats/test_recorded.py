# SPDX-License-Identifier: GPL-3.0-or-later

"""Profiles that the installed Valgrind records now, against its own reports where those are right."""

import json
import re
import subprocess

import pytest

from reading import DATA, functions, self_costs, summary


@pytest.fixture(scope='module')
def record(tmp_path_factory):
    folder = tmp_path_factory.mktemp('recorded')
    subprocess.run(['gcc', '-g', '-O0', '-fno-builtin', '-o', folder / 'heap', DATA / 'src' / 'heap.c'],
                   check=True)

    def run(tool, *options):
        output = folder / tool
        command = ['valgrind', f'--tool={tool}', f'--{tool}-out-file={output}', *options, './heap']
        log = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr
        return output, log.replace(',', '')
    return run


def official(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.replace(',', '')


def test_dhat(record):
    path, log = record('dhat')
    totals = summary(path)['totals']
    for title, key in [('Total', 'total'), ('At t-gmax', 'peak'), ('At t-end', 'exit')]:
        size, blocks = totals[f'{key}-bytes'], totals[f'{key}-blocks']
        assert re.search(rf'{title}: +{size} bytes in {blocks} blocks', log)
    assert re.search(rf'Reads: +{totals["read-bytes"]} bytes', log)
    assert re.search(rf'Writes: +{totals["written-bytes"]} bytes', log)

    profile = json.loads(path.read_text())
    churned = sum(point['tbk'] for point in profile['pps']
                  if any(': churn ' in profile['ftbl'][frame] for frame in point['fs']))
    churn = next(row for row in functions(path) if row['function'] == 'churn')
    assert churn['inclusive']['total-blocks'] == churned == 100


def test_massif(record):
    path, _ = record('massif', '--stacks=yes')
    found = summary(path)
    rows = [list(map(int, row)) for row in
            re.findall(r'^ *\d+ +\d+ +(\d+) +(\d+) +(\d+) +(\d+)$', official('ms_print', path), re.MULTILINE)]
    assert found['snapshots'] == len(rows)
    assert [found['totals'][key] for key in ('heap-bytes', 'extra-bytes', 'stack-bytes')] == max(rows)[1:]


@pytest.mark.parametrize('tool, annotate, options', [
    ('callgrind', 'callgrind_annotate', ['--dump-instr=yes', '--collect-jumps=yes']),
    ('cachegrind', 'cg_annotate', ['--cache-sim=no']),
])
def test_instructions(record, tool, annotate, options):
    path, _ = record(tool, *options)
    report = official(annotate, '--auto=no', '--show-percs=no', '--show=Ir', path)
    found = summary(path)
    assert found['complete'] and not found['warnings']
    assert re.search(rf'^ *{found["totals"]["Ir"]} +PROGRAM TOTALS', report, re.MULTILINE)

    costs = self_costs(functions(path), 'Ir')
    for name in ('hot', 'wrap'):
        assert re.search(rf'^[ >]*{costs[name]} .*\b{name}\b', report, re.MULTILINE)


def test_execution_tree_of_nothing(tmp_path):
    path = tmp_path / 'tree.ms'
    official('valgrind', '--tool=massif', '--massif-out-file=/dev/null', '--xtree-memory=full',
             f'--xtree-memory-file={path}', 'true')
    found = summary(path.read_bytes().rstrip())
    assert found['complete'] and len(found['totals']) == 6


def test_dumps_add_up_to_the_run(record):
    path, log = record('callgrind', '--dump-before=make', '--combine-dumps=yes', '--separate-callers=2')
    found = summary(path)
    assert found['complete'] and not found['warnings']
    assert f'Collected : {found["totals"]["Ir"]}\n' in log
