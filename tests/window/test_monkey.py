# SPDX-License-Identifier: GPL-3.0-or-later

"""A short round of the monkey, and that its cage holds. run-monkey plays long ones."""

import os
import subprocess
from pathlib import Path

import pytest

from monkey import cage, play

pytestmark = pytest.mark.skipif(not cage.is_available(), reason='The monkey needs a kernel with Landlock')


def test_the_window_survives_the_monkey(session, tmp_path):
    play(tmp_path, Path(os.environ['GRINDVIEW_BUILD_ROOT']), seed=1, n_actions=200)


def test_the_cage_holds(tmp_path):
    def succeeds(script):
        return subprocess.run(['/bin/sh', '-c', script], cwd=tmp_path, capture_output=True,
                              preexec_fn=lambda: cage.enter(home, [], [Path('/bin/sh')])).returncode == 0

    home = tmp_path / 'home'
    home.mkdir()
    (tmp_path / 'kept').write_text('text\n')
    assert succeeds('echo new > home/new && read line < home/new')
    assert not succeeds('echo new > new')
    assert not succeeds('echo new > kept')
    assert not succeeds('read line < kept')
    assert not succeeds('/bin/true')
    assert (tmp_path / 'kept').read_text() == 'text\n'
