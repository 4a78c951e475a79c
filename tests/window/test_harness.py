# SPDX-License-Identifier: GPL-3.0-or-later

"""The harness notices what every other window test relies on it to notice."""

import sys

import pytest

from harness import Desktop, wait_for

PROGRAM = '''
import os, gi
gi.require_version('Gtk', '4.0')
from gi.repository import GLib, Gtk

def clicked(button):
    {action}
    button.set_label('Done')

stack = Gtk.Stack()
button = Gtk.Button.new_with_mnemonic('_Go')
button.connect('clicked', clicked)
label = Gtk.Label(label='Second Page')
stack.add_child(button)
stack.add_child(label)
Gtk.Window(title='Test', child=stack).present()
GLib.MainLoop().run()
'''


def click_in_program(desktop, action):
    app = desktop.start(sys.executable, '-c', PROGRAM.format(action=action))
    app.click('Go', 'push button')
    return app


def test_a_page_that_is_no_longer_shown_is_not_found(desktop):
    app = click_in_program(desktop, 'stack.set_visible_child(label)')
    app.find('Second Page')
    assert not app.has(role='push button')


def test_a_page_of_grindview_that_is_no_longer_shown_is_not_found(desktop, examples):
    """The program above runs on the system's GTK, and Grindview may be built with another."""
    app = desktop.launch(examples / 'dhat.out.shop')
    table = app.table()
    assert table.is_shown()
    app.press('alt+3')
    app.find('Flame Graph', 'image')
    wait_for(lambda: not table.is_shown(), 'the table to go')
    assert not app.has(role='tree table')


def test_a_warning_fails_the_test(session, tmp_path):
    desktop = Desktop(tmp_path)
    click_in_program(desktop, 'stack.set_visible_child_name("absent")').find('Done')
    with pytest.raises(AssertionError, match='Gtk-WARNING'):
        desktop.close()


def test_a_crash_fails_the_test(session, tmp_path):
    desktop = Desktop(tmp_path)
    click_in_program(desktop, 'os.abort()').wait_for_exit()
    with pytest.raises(AssertionError, match='status -6'):
        desktop.close()
