# SPDX-License-Identifier: GPL-3.0-or-later

"""Waiting for the window by asking again, never by sleeping for a guessed time."""

import time
from typing import Callable, Optional, TypeVar

from gi.repository import GLib

T = TypeVar('T')
TIMEOUT = 20


def wait_for(probe: Callable[[], Optional[T]], what: str | Callable[[], str]) -> T:
    """Returns the probe's first true result. `what` describes it in the failure."""
    deadline = time.monotonic() + TIMEOUT
    while True:
        error = None
        try:
            if result := probe():
                return result
        except GLib.Error as vanished:  # A widget went away while it was being read.
            error = vanished
        if time.monotonic() > deadline:
            raise AssertionError(f'Timed out waiting for {what() if callable(what) else what}') from error
        time.sleep(0.02)


def wait_until_equal(probe: Callable[[], T], expected: T) -> None:
    wait_for(lambda: probe() == expected, lambda: f'{expected!r}; it is {probe()!r}')
