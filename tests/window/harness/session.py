# SPDX-License-Identifier: GPL-3.0-or-later

"""A private X server, window manager and message bus."""

import os
import subprocess
from pathlib import Path
from typing import Any

from .polling import wait_for

SCREEN_WIDTH, SCREEN_HEIGHT = 1400, 900

# With no service folders, the bus starts nothing that we would have to find and stop.
BUS_CONFIG = '''<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <policy context="default">
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
    <allow own="*"/>
  </policy>
</busconfig>
'''

# The usual bindings and menus would let stray input start programs.
WINDOW_MANAGER_CONFIG = '''<openbox_config xmlns="http://openbox.org/3.4/rc">
  <desktops><number>1</number></desktops>
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
    </context>
  </mouse>
</openbox_config>
'''


class Session:
    """Changes this process's environment, so that libatspi and every child use the session."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.daemons: list[subprocess.Popen[str]] = []

    def start(self) -> None:
        for name in ('WAYLAND_DISPLAY', 'XDG_CURRENT_DESKTOP', 'GTK_THEME', 'GTK_A11Y', 'SESSION_MANAGER'):
            os.environ.pop(name, None)
        for name in ('HOME', 'XDG_RUNTIME_DIR', 'XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME'):
            os.environ[name] = str(self.folder)

        display = self._read_line('Xvfb', '-displayfd', '1', '-screen', '0',
                                  f'{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24', '-noreset', '-nolisten', 'tcp')
        (self.folder / 'bus.conf').write_text(BUS_CONFIG.format(folder=self.folder))
        bus = self._read_line('dbus-daemon', '--nofork', '--print-address', '--config-file',
                              self.folder / 'bus.conf')
        os.environ.update(DISPLAY=f':{display}', DBUS_SESSION_BUS_ADDRESS=bus, AT_SPI_BUS_ADDRESS=bus,
                          GDK_BACKEND='x11', GSK_RENDERER='cairo', GIO_USE_VFS='local',
                          ADW_DISABLE_PORTAL='1')

        ready = self.folder / 'openbox-ready'
        (self.folder / 'openbox.xml').write_text(WINDOW_MANAGER_CONFIG)
        self._spawn('openbox', '--sm-disable', '--config-file', self.folder / 'openbox.xml',
                    '--startup', f'touch {ready}')
        self._spawn('/usr/libexec/at-spi2-registryd')
        subprocess.run(['gdbus', 'wait', '--session', '--timeout=20', 'org.a11y.atspi.Registry'], check=True)
        wait_for(ready.exists, 'the window manager')

    def stop(self) -> None:
        for daemon in reversed(self.daemons):
            daemon.terminate()
            daemon.wait()

    def _spawn(self, *command: str | Path, **options: Any) -> subprocess.Popen[str]:
        options.setdefault('stdout', subprocess.DEVNULL)
        self.daemons.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, text=True, **options))
        return self.daemons[-1]

    def _read_line(self, *command: str | Path) -> str:
        """Starts a server that prints its address when it is ready."""
        output = self._spawn(*command, stdout=subprocess.PIPE).stdout
        line = output.readline().strip() if output else ''
        assert line, f'{command[0]} did not start'
        return line


def xdotool(*arguments: object) -> str:
    done = subprocess.run(['xdotool', *map(str, arguments)], capture_output=True, text=True, timeout=20)
    # A search fails without a message if it finds nothing, and with one if any window closes meanwhile.
    is_empty_search = arguments[0] == 'search' and 'BadWindow' in done.stderr
    assert done.returncode == 0 or not done.stderr or is_empty_search, done.stderr
    return done.stdout.strip()
