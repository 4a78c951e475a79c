# SPDX-License-Identifier: GPL-3.0-or-later

"""Both programs in a real German locale."""

import os
import subprocess

import pytest

from harness import wait_until_equal
from steps import find_text


@pytest.fixture(scope='module')
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp('locales')
    subprocess.run(['localedef', '--inputfile=de_DE', '--charmap=UTF-8', folder / 'de_DE.UTF-8'], check=True)
    return {'LOCPATH': str(folder), 'LC_ALL': 'de_DE.UTF-8'}


def test_window_is_translated_and_fits_a_small_screen(desktop, examples, german):
    app = desktop.launch(examples / 'callgrind.out.shop', **german)
    wait_until_equal(lambda: app.rows(1)[0][1:3], ['41,7%', '18.426.180'])
    assert app.headers()[:2] == ['Funktion', 'Anteil']
    app.find('Mein Code')
    find_text(app, 'Verbringt 39,3% des Laufs in snprintf (8.000 Aufrufe)')

    # The window's border lies outside of this size.
    border = 1200 - app.window.size()[0]
    app.resize(1024, 600)
    wait_until_equal(app.window.size, (1024 - border, 600 - border))

    # Graphviz must get and give numbers with points.
    app.press('alt+4')
    find_text(app, '11 Funktionen, keine ausgelassen.')


def test_command_line_writes_german_numbers_only_for_people(examples, german):
    def table(format, env):
        return subprocess.check_output([os.environ['GRINDVIEW_CLI'], 'table', f'--format={format}',
                                        examples / 'dhat.out.shop'], env=os.environ | env, text=True)

    assert table('text', german) == table('text', {})

    german = german | {'TEXTDOMAINDIR': os.environ['GRINDVIEW_BUILD_ROOT'] + '/po'}
    assert '36,9 MiB  21.004' in table('text', german)
    assert table('json', german) == table('json', {})
    assert table('csv', german) == table('csv', {})
