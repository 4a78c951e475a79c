# SPDX-License-Identifier: GPL-3.0-or-later

"""Confines a process and its children with Landlock, so that no chance input can do harm."""

import ctypes
import os
import struct
from pathlib import Path
from typing import Iterable

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_FOR_VERSION = 1
PATH_BENEATH = 1
PR_SET_NO_NEW_PRIVS = 38

EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER = 1, 2, 4, 8
# Each of the first three versions of Landlock knows one more right.
RIGHTS_BY_VERSION = [(1 << 13) - 1, (1 << 14) - 1, (1 << 15) - 1]
SYSTEM_FOLDERS = ('/usr', '/lib', '/lib64', '/etc', '/proc', '/sys', '/var/cache/fontconfig')

libc = ctypes.CDLL(None, use_errno=True)


def call(number: int, *arguments: int | bytes | None) -> int:
    result = libc.syscall(number, *(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), f'Landlock: {os.strerror(ctypes.get_errno())}')
    return result


def is_available() -> bool:
    try:
        return call(CREATE_RULESET, None, 0, ASK_FOR_VERSION) > 0
    except OSError:
        return False


def find_loader() -> Path:
    """Starting a program also counts as executing the dynamic loader."""
    files = (Path(line.split()[-1]) for line in Path('/proc/self/maps').read_text().splitlines())
    return next(file for file in files if file.name.startswith('ld-'))


def enter(home: Path, readable: Iterable[Path], programs: Iterable[Path]) -> None:
    """From now on, this process can write only in `home`, and start only `programs`."""
    everything = RIGHTS_BY_VERSION[:call(CREATE_RULESET, None, 0, ASK_FOR_VERSION)][-1]
    ruleset = call(CREATE_RULESET, struct.pack('Q', everything), 8, 0)
    rules = [(home, everything & ~EXECUTE), (Path('/dev/null'), READ_FILE | WRITE_FILE),
             (Path('/dev/urandom'), READ_FILE),
             *((folder, READ_FILE | READ_FOLDER) for folder in (*map(Path, SYSTEM_FOLDERS), *readable)),
             *((program, READ_FILE | EXECUTE) for program in (*programs, find_loader()))]

    for path, rights in rules:
        if path.exists():
            call(ADD_RULE, ruleset, PATH_BENEATH, struct.pack('=Qi', rights, os.open(path, os.O_PATH)), 0)
    libc.prctl(PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    call(RESTRICT_SELF, ruleset, 0)
