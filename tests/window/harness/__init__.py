# SPDX-License-Identifier: GPL-3.0-or-later

"""Drives the real window as a user does: AT-SPI reads it, xdotool moves the pointer and types."""

from .app import App
from .desktop import Desktop
from .polling import wait_for, wait_until_equal
from .session import Session
from .widget import Widget

__all__ = ['App', 'Desktop', 'Session', 'Widget', 'wait_for', 'wait_until_equal']
