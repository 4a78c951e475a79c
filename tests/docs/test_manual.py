# SPDX-License-Identifier: GPL-3.0-or-later

"""The manual and the manual pages are valid and installed, and name what the window really says."""

import json
import os
import re
from pathlib import Path

import pytest

from documents import HELP, PAGES, TOP, run, texts

BUILD = Path(os.environ['GRINDVIEW_BUILD_ROOT'])


@pytest.mark.parametrize('check', ['validate', 'links', 'orphans', 'media', 'ids'])
def test_yelp_check(check):
    assert run('yelp-check', check, HELP / 'C') == ''


@pytest.mark.parametrize('program', ['grindview', 'grindview-cli'])
def test_manual_page_renders_without_warnings(program):
    assert run('groff', '-man', '-Tutf8', '-ww', '-z', HELP / f'{program}.1') == ''


def test_every_page_and_picture_is_installed():
    installed = json.loads((BUILD / 'meson-info' / 'intro-installed.json').read_text())
    files = [*HELP.glob('*.1'), *HELP.glob('C/*.page'), *HELP.glob('C/figures/*')]
    assert [path for path in files if str(path) not in installed] == []


def test_the_build_folder_has_the_manual():
    assert (BUILD / 'help/C/index.page').read_text() == (HELP / 'C/index.page').read_text()


def test_every_label_in_the_manual_is_one_of_the_program():
    template = run('xgettext', '--files-from=po/POTFILES', '--from-code=UTF-8', '--no-wrap', '--output=-',
                   '-k_', '-kN_', '-kC_:1c,2', '-kNC_:1c,2', cwd=TOP)
    messages = re.findall(r'^msgid "(.*)"$', template, re.MULTILINE)
    labels = {re.sub(r'_| %s$', '', message) for message in messages}
    named = {' '.join(label.split()) for page in PAGES for label in texts(page, 'gui')}
    assert len(named) > 50
    assert named - labels == set()
