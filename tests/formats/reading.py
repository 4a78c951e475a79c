# SPDX-License-Identifier: GPL-3.0-or-later

"""Reads profiles through grindview-cli, as its users do."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent.parent / 'data'

# A file, or what to send to standard input.
Source = Path | bytes | str


def run(command: str, *sources: Source, options: tuple[str, ...] = (), **how: Any) -> tuple[int, str, str]:
    piped = b''.join(each.encode() if isinstance(each, str) else each
                     for each in sources if not isinstance(each, Path))
    files = [str(each) if isinstance(each, Path) else '-' for each in sources]
    done = subprocess.run([os.environ['GRINDVIEW_CLI'], command, *options, *files], input=piped,
                          capture_output=True, **how)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def report(command: str, *sources: Source, options: tuple[str, ...] = (), **how: Any) -> Any:
    status, output, errors = run(command, *sources, options=('--format=json', *options), **how)
    assert status == 0, errors
    return json.loads(output)


def summary(*sources: Source, **how: Any) -> Any:
    return report('summary', *sources, **how)


def functions(*sources: Source, **how: Any) -> Any:
    return report('table', *sources, options=('--view=functions', '--limit=0'), **how)['rows']


def self_costs(rows: Any, metric: str) -> dict[str, int]:
    """Adds up the rows that share a name."""
    costs: dict[str, int] = {}
    for row in rows:
        costs[row['function']] = costs.get(row['function'], 0) + row['self'][metric]
    return costs


def refusal(*sources: Source, **how: Any) -> str:
    status, output, errors = run('summary', *sources, **how)
    assert (status, output) == (1, ''), errors
    assert errors.startswith('grindview-cli: ') and errors.count('\n') == 1, errors
    return errors.removeprefix('grindview-cli: ').strip()
