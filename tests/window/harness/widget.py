"""One widget, as assistive technology sees it."""

import itertools
import re
import subprocess
import time
from typing import Any, Iterator, Optional

import gi

from .polling import wait_for
from .session import xdotool

gi.require_version('Atspi', '2.0')
from gi.repository import Atspi  # noqa: E402

Name = str | re.Pattern[str] | None
DOUBLE_CLICK_TIME = 0.5
clicked_at: dict[tuple[int, int], float] = {}


class Widget:
    def __init__(self, node: Any) -> None:
        self.node = node

    @property
    def name(self) -> str:
        # GTK 4.8 calls a button with a mnemonic "_Open Open".
        name = self.node.get_name()
        plain = name[len(name) // 2 + 1:]
        return plain if '_' in name and name.replace('_', '', 1) == f'{plain} {plain}' else name

    @property
    def role(self) -> str:
        return self.node.get_role_name()

    @property
    def text(self) -> str:
        """The content of an entry or text view."""
        return Atspi.Text.get_text(self.node, 0, Atspi.Text.get_character_count(self.node))

    def has_state(self, state: str) -> bool:
        """Takes an AT-SPI state: 'selected', 'focused', 'checked', 'pressed', 'expanded', 'sensitive'…"""
        return self.node.get_state_set().contains(getattr(Atspi.StateType, state.upper()))

    def is_shown(self) -> bool:
        """GTK 4.8 calls the hidden pages of a stack visible, but only a mapped widget contains a point."""
        if 'Component' not in self.node.get_interfaces():
            return True
        box = self._extents()
        return self.node.contains(box.x + box.width // 2, box.y + box.height // 2, Atspi.CoordType.WINDOW)

    def children(self) -> Iterator['Widget']:
        for index in range(self.node.get_child_count()):
            if child := self.node.get_child_at_index(index):
                yield Widget(child)

    def find_all(self, name: Name = None, role: Optional[str] = None) -> Iterator['Widget']:
        """Yields what is shown and matches, outside in: each step is a round trip, and tables are deep."""
        level = [self]
        while level:
            level = [child for widget in level for child in widget.children() if child.is_shown()]
            yield from (widget for widget in level if widget._matches(name, role))

    def find(self, name: Name = None, role: Optional[str] = None) -> 'Widget':
        """Waits for a widget whose whole name is the string, or whose name contains the pattern."""
        return wait_for(lambda: next(self.find_all(name, role), None),
                        lambda: f'{role or "a widget"} named {name!r} in:\n{self.dump()}')

    def labels(self) -> list[str]:
        """The text of every label within, in reading order. A row that is scrolled away keeps its own."""
        if self.role == 'label':
            return [self.name]
        shown = self.is_shown()
        return [label for child in self.children() if child.is_shown() == shown for label in child.labels()]

    def dump(self, depth: int = 0) -> str:
        """The tree of roles and names, for failures and for writing tests."""
        children = itertools.islice(self.children(), 2 if self.name == 'GtkColumnListView' else None)
        return f'{" " * depth}{self.role} {self.name!r}\n' + ''.join(
            child.dump(depth + 1) for child in children if child.is_shown())

    def point(self, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        """A point on the screen, given as shares of the widget's width and height."""
        wait_for(self.is_shown, f'{self.role} {self.name!r} to be shown')
        box = self._extents()
        left, top = self._origin()
        return round(left + box.x + box.width * across), round(top + box.y + box.height * down)

    def size(self) -> tuple[int, int]:
        box = self._extents()
        return box.width, box.height

    def hover(self, across: float = 0.5, down: float = 0.5) -> None:
        xdotool('mousemove', *self.point(across, down))

    def click(self, across: float = 0.5, down: float = 0.5, button: int = 1, count: int = 1) -> None:
        point = self.point(across, down)
        # Two clicks in quick succession would count as a double click.
        time.sleep(max(0, clicked_at.get(point, 0) + DOUBLE_CLICK_TIME - time.monotonic()))
        xdotool('mousemove', *point, 'click', '--repeat', count, '--delay', 30, button)
        clicked_at[point] = time.monotonic()

    def x_window(self) -> str:
        """The X ID of the window that holds this widget."""
        def search() -> str:
            title = re.sub(r'([][\\.*+?(){}|^$])', r'\\\1', top.name)
            return xdotool('search', '--all', '--onlyvisible', '--pid', top.node.get_process_id(),
                           '--name', f'^{title}$')

        top = list(self._lineage())[-1]
        return wait_for(search, lambda: f'the window {top.name!r}').split()[-1]

    def _matches(self, name: Name, role: Optional[str]) -> bool:
        if role is not None and self.role != role:
            return False
        return name is None or (self.name == name if isinstance(name, str) else bool(name.search(self.name)))

    def _extents(self) -> Any:
        return self.node.get_extents(Atspi.CoordType.WINDOW)

    def _lineage(self) -> Iterator['Widget']:
        """This widget and its ancestors, up to the window."""
        node = self.node
        while node.get_role() != Atspi.Role.APPLICATION:
            yield Widget(node)
            node = node.get_parent()

    def _origin(self) -> tuple[float, float]:
        """The place on the screen from which this widget's extents are measured."""
        lineage = list(self._lineage())
        for widget in lineage:
            if widget.role == 'menu' or widget.name == 'GtkPopover':
                return wait_for(widget._popover_origin, 'the popover')
        x, y, width, height = geometry(self.x_window())
        inside_border = lineage[-1]._extents()
        return x + (width - inside_border.width) / 2, y + (height - inside_border.height) / 2

    def _popover_origin(self) -> Optional[tuple[float, float]]:
        """A popover's extents ignore where it popped up, so look for the X window of its size."""
        box = self._extents()
        for window in xdotool('search', '--onlyvisible', '--pid', self.node.get_process_id()).split():
            x, y, width, height = geometry(window)
            if (width, height) == (box.width, box.height):
                return x - box.x, y - box.y
        return None


def geometry(window: str) -> list[int]:
    """X, Y, width and height. xdotool would count the window manager's title bar twice."""
    report = subprocess.check_output(['xwininfo', '-id', window], text=True)
    return [int(value) for value in re.findall(r'(?:Absolute upper-left .|Width|Height): +(-?\d+)', report)]
