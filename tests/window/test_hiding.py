# SPDX-License-Identifier: GPL-3.0-or-later

"""What the user hides stays with the program."""

import re

from harness import wait_for
from steps import choose, find_text, wait_for_names

SETTINGS_OF_0_1_0 = """[io/github/grindview/Grindview]
hidden-code=['function:make_scratch()']
shown-code=['function:xmalloc(unsigned long)']
"""


def copy_as_other_program(examples, tmp_path):
    other = tmp_path / 'other'
    other.write_text((examples / 'dhat.out.shop').read_text().replace('"a/shop"', '"a/game"'))
    return other


def test_hiding_follows_the_program_to_another_build_and_tool(desktop, examples, tmp_path):
    app = desktop.launch(examples / 'dhat.out.shop')
    wait_for_names(app, ['make_scratch'])
    app.press('Delete')
    find_text(app, '“make_scratch” hidden in shop')
    desktop.hand_over(copy_as_other_program(examples, tmp_path))
    find_text(app, 'a/game')
    wait_for_names(app, ['make_scratch', 'load_orders'])
    app.press('ctrl+q')
    assert app.wait_for_exit() == 0

    app = desktop.launch(examples / 'massif.out.shop-fixed')
    find_text(app, 'b/shop')
    app.find(re.compile('^Hidden: .*make_scratch'))


def test_hiding_in_all_programs(desktop, examples, tmp_path):
    app = desktop.launch(copy_as_other_program(examples, tmp_path), examples / 'dhat.out.shop')
    find_text(app, 'a/shop')
    wait_for_names(app, ['make_scratch'])
    app.row_widgets(1)[0].click(0.2, button=3)
    app.find(role='menu').find('In All Programs').click()
    wait_for(lambda: not app.has('Copy'), 'the submenu')
    app.find(role='menu').find('Hide Function “make_scratch”').click()
    wait_for_names(app, ['main'])

    app.press('ctrl+w')
    find_text(app, 'a/game')
    wait_for_names(app, ['main'])
    choose(app, 'Restore', 'Show “make_scratch”')
    wait_for_names(app, ['make_scratch'])


def test_rules_stored_by_0_1_0_hold_in_every_program(desktop, examples, tmp_path):
    keyfile = desktop.home / '.config/glib-2.0/settings/keyfile'
    keyfile.parent.mkdir(parents=True)
    keyfile.write_text(SETTINGS_OF_0_1_0)
    app = desktop.launch(copy_as_other_program(examples, tmp_path), examples / 'dhat.out.shop')
    for command in ('a/shop', 'a/game'):
        find_text(app, command)
        app.find('Hidden: system code, make_scratch')
        wait_for_names(app, ['xmalloc'])
        app.press('ctrl+w')
