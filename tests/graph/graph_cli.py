# SPDX-License-Identifier: GPL-3.0-or-later

import os
import subprocess
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent.parent / 'data'
SHOP = DATA / 'shop' / 'callgrind.out.before'

ODD_NAMES = ['say "hi"', 'back\\Nslash\\', 'a < b &amp; c', 'red\x1b[31m', 'x"]; n0 -> n0 [y="']


def run(*arguments: str | Path, status: int = 0,
        env: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    result = subprocess.run([os.environ['GRINDVIEW_CLI'], *map(str, arguments)], env=env,
                            capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result


def export(view: str, profile: Path, output: str | Path, *options: str,
           **how: Any) -> subprocess.CompletedProcess[str]:
    return run('export', f'--view={view}', f'--output={output}', *options, profile, **how)
