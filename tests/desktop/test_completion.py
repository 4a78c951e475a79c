"""Bash completion, called as Bash calls it."""

import re
import subprocess
from pathlib import Path

import pytest

COMPLETIONS = Path(__file__).parents[2] / 'data' / 'completions'
SCRIPT = '''
source /usr/share/bash-completion/bash_completion
source "$1"
COMP_LINE=$2 COMP_POINT=${#2} COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3))
read -r _ _ function _ < <(complete -p "$3")
"$function"
printf '%s\\n' "${COMPREPLY[@]}"
'''


@pytest.mark.parametrize('line, expected', [
    ('grindview dh', ['dhat.out.1']),
    ('grindview --h', ['--help']),
    ('grindview-cli t', ['table']),
    ('grindview-cli summary dh', ['dhat.out.1']),
    ('grindview-cli summary --f', ['--format=']),
    ('grindview-cli diff --f', ['--format=', '--fail-above=']),
    ('grindview-cli export --f', []),
    ('grindview-cli table --view=f', ['functions']),
    ('grindview-cli export --view=f', ['flame']),
    ('grindview-cli table --format j', ['json']),
    ('grindview-cli table --sort=peak-b', ['peak-bytes', 'peak-blocks']),
    ('grindview-cli diff --fail-above=heap', ['heap-bytes=']),
    ('grindview-cli table --limit=d', []),
    ('grindview-cli export --output=dh', ['dhat.out.1']),
])
def test_completion(line, expected, tmp_path):
    (tmp_path / 'dhat.out.1').touch()
    words = re.findall(r'=|[^ =]+', line)
    done = subprocess.run(['bash', '-c', SCRIPT, 'bash', COMPLETIONS / f'{words[0]}.bash', line, *words],
                          cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.split() == expected
