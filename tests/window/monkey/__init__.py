# SPDX-License-Identifier: GPL-3.0-or-later

"""A seeded monkey that uses the real window at random, and watches for crashes, criticals and freezes."""

from .round import play
from .subject import Fault, Subject

__all__ = ['Fault', 'Subject', 'play']
