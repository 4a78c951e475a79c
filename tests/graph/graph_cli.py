import os
import subprocess
from pathlib import Path

DATA = Path(__file__).parent.parent / 'data'
SHOP = DATA / 'shop' / 'callgrind.out.before'

ODD_NAMES = ['say "hi"', 'back\\Nslash\\', 'a < b &amp; c', 'red\x1b[31m', 'x"]; n0 -> n0 [y="']


def run(*arguments, status=0, env=None):
    result = subprocess.run([os.environ['GRINDVIEW_CLI'], *map(str, arguments)], env=env,
                            capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result


def export(view, profile, output, *options, **how):
    return run('export', f'--view={view}', f'--output={output}', *options, profile, **how)
