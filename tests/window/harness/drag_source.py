# SPDX-License-Identifier: GPL-3.0-or-later

"""A small window that offers its arguments as a file manager does, and ends after one drag."""

import os
import sys
from pathlib import Path
from typing import Any

import gi

gi.require_version('Gtk', '4.0')
gi.require_version('Gdk', '4.0')
from gi.repository import Gdk, GLib, Gtk  # noqa: E402


def report_action(drag: Any, _property: Any) -> None:
    print('accepted' if drag.get_selected_action() else 'refused', flush=True)


def end_drag(_source: Any, _drag: Any, was_moved: bool, loop: Any) -> None:
    for name in sys.argv[1:] if was_moved else []:
        os.remove(name)
    loop.quit()


def main() -> None:
    loop = GLib.MainLoop()
    uris = ''.join(Path(name).resolve().as_uri() + '\r\n' for name in sys.argv[1:])
    content = Gdk.ContentProvider.new_for_bytes('text/uri-list', GLib.Bytes(uris.encode()))
    source = Gtk.DragSource(content=content, actions=getattr(Gdk.DragAction, os.environ['DRAG_ACTION']))
    source.connect('drag-begin', lambda _, drag: drag.connect('notify::selected-action', report_action))
    source.connect('drag-end', end_drag, loop)

    window = Gtk.Window(title='Drag Source', decorated=False, default_width=60, default_height=60)
    window.add_controller(source)
    window.present()
    loop.run()


if __name__ == '__main__':
    main()
