# SPDX-License-Identifier: GPL-3.0-or-later

"""Fixtures for tests in the real window. A test takes `desktop` and starts with desktop.launch(FILE)."""

import os
import tempfile
from pathlib import Path
from typing import Iterator

import pytest

from harness import Desktop, Session


@pytest.fixture(scope='session')
def session() -> Iterator[Session]:
    # Not pytest's own folder: the path of a socket must be short.
    with tempfile.TemporaryDirectory(prefix='grindview-') as folder:
        session = Session(Path(folder))
        try:
            session.start()
            yield session
        finally:
            session.stop()


@pytest.fixture
def desktop(session: Session, tmp_path: Path) -> Iterator[Desktop]:
    """Fails the test if a program that it started crashed, or logged a warning or a critical."""
    desktop = Desktop(tmp_path)
    yield desktop
    desktop.close()


@pytest.fixture
def examples() -> Path:
    return Path(os.environ['GRINDVIEW_EXAMPLES'])


@pytest.fixture
def data() -> Path:
    return Path(os.environ['G_TEST_SRCDIR']) / 'data'
