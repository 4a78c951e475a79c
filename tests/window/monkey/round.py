# SPDX-License-Identifier: GPL-3.0-or-later

"""One round of the monkey: some actions from one seed, with checks that the window still listens."""

import itertools
import shutil
import subprocess
import time
from pathlib import Path
from typing import Callable

from .moves import Monkey
from .subject import PATIENCE, Fault, Subject

FIXTURES = Path(__file__).resolve().parents[2] / 'data'
ACTIONS_BETWEEN_CHECKS = 25
SECONDS_BETWEEN_TRIES = 1


def copy_profiles(subject: Subject) -> list[Path]:
    """The examples and the fixtures, of which some are cut short, empty or no profiles at all."""
    folders = [subject.copy / 'data/examples',
               *(FIXTURES / name for name in ('cachegrind', 'callgrind', 'dhat', 'massif'))]
    return [Path(shutil.copy(file, subject.home)) for folder in folders for file in sorted(folder.iterdir())
            if file.is_file()]


def insist(monkey: Monkey, step: Callable[[], None], is_done: Callable[[], object], complaint: str) -> None:
    """Repeats a step, since a dialog or a tab that was still on its way may swallow the first."""
    deadline = time.monotonic() + PATIENCE
    next_try = 0.0
    while not is_done() and not monkey.subject.has_quit():
        if time.monotonic() > deadline:
            subprocess.run(['import', '-window', 'root', monkey.subject.log.with_name('screen.png')])
            raise monkey.subject.fault(f'The window ignores {complaint}. It shows {monkey.screen}')
        if time.monotonic() > next_try:
            step()
            next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        time.sleep(0.01)
        monkey.look()


def check_that_it_listens(monkey: Monkey) -> None:
    """A main loop that runs proves little: the main menu must open for the keyboard and for the mouse."""
    def close_all() -> None:
        insist(monkey, monkey.escape, lambda: len(monkey.screen) == 1, 'Escape')

    def open_menu(step: Callable[[], None]) -> None:
        if monkey.screen.dialogs():
            monkey.escape()
        else:
            step()

    print('check', file=monkey.diary)
    for device, step in (('the keyboard', lambda: monkey.send('key', 'F10')),
                         ('the mouse', lambda: monkey.click_on(monkey.pick('GtkMenuButton.primary')))):
        close_all()
        insist(monkey, lambda: open_menu(step), lambda: monkey.screen.find('popover'), device)
    close_all()


def play(folder: Path, build: Path, seed: int, n_actions: int) -> None:
    """Raises a Fault, or returns if all went well. Needs a Session. Leaves actions.txt in `folder`."""
    subject = Subject(folder, build, is_animated=seed % 2 == 1)
    with (folder / 'actions.txt').open('w') as diary:
        monkey = Monkey(subject, copy_profiles(subject), seed, diary)
        count = 0
        try:
            for count in range(1, n_actions + 1):
                # Closing the last tab and then once more is a way to quit.
                if subject.has_quit():
                    subject.stop()
                    print('start', file=diary)
                    subject.start(monkey.choose_file(), subject.home / 'callgrind.out.shop')
                    monkey.look()
                print(count, end=' ', file=diary)
                monkey.act()
                if count % ACTIONS_BETWEEN_CHECKS == 0 or count == n_actions:
                    check_that_it_listens(monkey)
        except Fault as fault:
            lines = Path(diary.name).read_text().splitlines(keepends=True)
            last = ''.join([line for line, _repeats in itertools.groupby(lines)][-30:])
            raise Fault(f'Seed {seed}, action {count}: {fault}\nThe last actions:\n{last}') from None
        finally:
            subject.stop()
