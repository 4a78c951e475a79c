# SPDX-License-Identifier: GPL-3.0-or-later

"""A running program and its windows."""

import contextlib
import itertools
import os
import re
import signal
import subprocess
from pathlib import Path
from typing import Optional, Sequence

from .polling import wait_for
from .session import xdotool
from .widget import Atspi, Name, Widget

COMPLAINT = re.compile(r'-(WARNING|CRITICAL|ERROR) \*\*|\*\* (\(.*\): )?(WARNING|CRITICAL|ERROR)|^ERROR:'
                       r'|Sanitizer|runtime error:', re.MULTILINE)


class App:
    """The program runs in a process group of its own, which also holds whatever it starts."""

    def __init__(self, command: Sequence[str | Path], env: dict[str, str], log: Path) -> None:
        self.log = log
        with log.open('w') as output:
            self.process = subprocess.Popen(command, env=env, cwd=log.parent, stdin=subprocess.DEVNULL,
                                            stdout=output, stderr=output, start_new_session=True)

    @property
    def root(self) -> Widget:
        return wait_for(self._find_root, lambda: f'the program to show a window:\n{self.output()}')

    @property
    def window(self) -> Widget:
        """The first window that the program opened."""
        return next(self.root.children())

    def find(self, name: Name = None, role: Optional[str] = None) -> Widget:
        return self.root.find(name, role)

    def has(self, name: Name = None, role: Optional[str] = None) -> bool:
        return any(self.root.find_all(name, role))

    def click(self, name: Name, role: Optional[str] = None) -> None:
        self.find(name, role).click()

    def press(self, *keys: str) -> None:
        """Sends keys as xdotool spells them, to the focused window: press('ctrl+f', 'Down')."""
        xdotool('key', *keys)

    def type(self, text: str) -> None:
        xdotool('type', '--', text)

    def resize(self, width: int, height: int) -> None:
        xdotool('windowsize', '--sync', self.window.x_window(), width, height)

    def tab_bar(self) -> Widget:
        if self.root.is_in_old_gtk:
            return self.find('AdwTabBar')
        return wait_for(lambda: next((tabs for tabs in self.root.find_all(role='page tab list')
                                      if any(tabs.find_all(role='page tab'))), None), 'the tabs')

    def table(self, name: Name = None) -> Widget:
        return self.find(name, 'tree table')

    def headers(self, table: Name = None) -> list[str]:
        return next(self.table(table).children()).labels()

    def click_header(self, title: str, table: Name = None) -> None:
        next(self.table(table).children()).find(title, 'label').click()

    def _list(self, table: Name) -> Widget:
        """Looks for the table each time, since the one first found may be that of a tab that is leaving."""
        return wait_for(lambda: next(self.table(table).find_all(role='list'), None), 'the rows of the table')

    def row_widgets(self, count: int, table: Name = None) -> list[Widget]:
        """The first rows that exist. GTK 4.8 lists about 200 around the screen, GTK 4.22 those on it."""
        return list(itertools.islice(self._list(table).children(), count))

    def rows(self, count: int, table: Name = None) -> list[list[str]]:
        return [cells(row) for row in self.row_widgets(count, table)]

    def selected_rows(self, table: Name = None) -> list[list[str]]:
        return [cells(row) for row in self._list(table).children() if row.has_state('selected')]

    def screenshot(self, path: Path) -> None:
        """Saves the first window with whatever lies over it, once the picture has stopped changing."""
        def capture() -> bytes:
            return subprocess.check_output(['import', '-silent', '-screen', '-window', window, 'ppm:-'])

        window = self.window.x_window()
        picture = wait_for(lambda: first if (first := capture()) == capture() else None, 'a still picture')
        subprocess.run(['convert', 'ppm:-', '-strip', path], input=picture, check=True)

    def output(self) -> str:
        return self.log.read_text(errors='replace')

    def wait_for_exit(self) -> int:
        return self.process.wait(timeout=20)

    def stop(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def check(self) -> None:
        """After stop(): fails if the program crashed, or GLib, GTK or a sanitizer complained."""
        status = self.process.returncode
        assert status in (0, -signal.SIGKILL), f'The program ended with status {status}:\n{self.output()}'
        assert not COMPLAINT.search(self.output()), f'The program complained:\n{self.output()}'

    def _find_root(self) -> Optional[Widget]:
        assert not self.process.poll(), f'The program failed:\n{self.output()}'
        for root in Widget(Atspi.get_desktop(0)).children():
            with contextlib.suppress(ProcessLookupError):
                pid = root.node.get_process_id()
                if pid > 0 and os.getpgid(pid) == self.process.pid and any(root.children()):
                    return Widget(root.node, root.node.get_toolkit_version().startswith('4.8.'))
        return None


def cells(row: Widget) -> list[str]:
    return [' '.join(filter(None, cell.labels())) for cell in row.children()]
