# SPDX-License-Identifier: GPL-3.0-or-later

"""Reads the manual and the manual pages."""

import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import Any

TOP = Path(__file__).resolve().parents[2]
HELP = TOP / 'help'
PAGES = sorted(path.stem for path in (HELP / 'C').glob('*.page'))


def run(*command: str | Path, **options: Any) -> str:
    """Returns standard output and standard error together."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def texts(page: str, tag: str) -> list[str]:
    """The text of each such element of a page of the manual."""
    root = ElementTree.parse(HELP / 'C' / f'{page}.page').getroot()
    return [''.join(element.itertext()) for element in root.iter(f'{{http://projectmallard.org/1.0/}}{tag}')]


def manual_page(program: str) -> str:
    """As plain text, with lines too long to be broken."""
    return run('groff', '-man', '-Tutf8', '-P-cbou', '-rLL=500n', HELP / f'{program}.1')
