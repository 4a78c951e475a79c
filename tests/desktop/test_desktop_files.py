# SPDX-License-Identifier: GPL-3.0-or-later

"""The files that make Grindview part of the desktop: they are valid, and profiles are recognised."""

import fnmatch
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

APP_ID = 'io.github.grindview.Grindview'
BUILT = Path(os.environ['GRINDVIEW_BUILD_ROOT']) / 'data'
EXAMPLES = Path(os.environ['GRINDVIEW_EXAMPLES'])
DATA = EXAMPLES.parent
DHAT = 'application/x-valgrind-dhat'
MASSIF = 'application/x-valgrind-massif'
CALLGRIND = 'application/x-kcachegrind'


def run(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope='module')
def type_of(tmp_path_factory):
    """Asks GIO for a file's type, given our types and the standard ones, but no other viewer's."""
    share = tmp_path_factory.mktemp('share')
    packages = share / 'mime' / 'packages'
    packages.mkdir(parents=True)
    shutil.copy('/usr/share/mime/packages/freedesktop.org.xml', packages)
    shutil.copy(BUILT / f'{APP_ID}.xml', packages)
    env = dict(os.environ, XDG_DATA_HOME=str(share), XDG_DATA_DIRS=str(share), PKGSYSTEM_ENABLE_FSYNC='0')
    run('update-mime-database', share / 'mime', env=env)

    def ask(name, content):
        path = tmp_path_factory.mktemp('file') / name
        path.write_text(content)
        return run('gio', 'info', '--attributes=standard::content-type', path, env=env).split()[-1]

    return ask


def test_desktop_file_is_valid():
    assert run('desktop-file-validate', BUILT / f'{APP_ID}.desktop') == ''


def test_desktop_file_and_metainfo_offer_every_declared_type():
    declared = re.findall(r'<mime-type type="(.*?)"', (BUILT / f'{APP_ID}.xml').read_text())
    assert declared == [DHAT, MASSIF, CALLGRIND]
    assert f'MimeType={";".join(declared)};\n' in (BUILT / f'{APP_ID}.desktop').read_text()
    assert re.findall(r'<mediatype>(.*?)<', (BUILT / f'{APP_ID}.metainfo.xml').read_text()) == declared


def test_metainfo_is_valid():
    run('appstreamcli', 'validate', '--no-net', BUILT / f'{APP_ID}.metainfo.xml')


def test_schema_is_valid():
    assert run('glib-compile-schemas', '--strict', '--dry-run', DATA) == ''
    assert run('gsettings', 'get', APP_ID, 'window-size') == '(1200, 780)\n'


@pytest.mark.parametrize('name, size', [(APP_ID, 128), (f'{APP_ID}-symbolic', 16)])
def test_icon_renders_at_its_nominal_size(name, size, tmp_path):
    run('rsvg-convert', '--output', tmp_path / 'icon.png', DATA / 'icons' / f'{name}.svg')
    assert run('identify', '-format', '%w %h', tmp_path / 'icon.png') == f'{size} {size}'


@pytest.mark.parametrize('name, expected', [
    ('dhat.out.4242', DHAT),
    ('dhat-heap.json', DHAT),
    ('dhat-ad-hoc.json', DHAT),
    ('massif.out.4242', MASSIF),
    ('massif.out.1', MASSIF),
    ('xtmemory.ms', MASSIF),
    ('heaptrack.massif', MASSIF),
    ('callgrind.out.4242', CALLGRIND),
    ('callgrind.out.4242.1', CALLGRIND),
    ('callgrind.out.4242-02', CALLGRIND),
    ('cachegrind.out.4242', CALLGRIND),
    ('xtleak.kcg', CALLGRIND),
    ('xtmemory.kcg.4242', CALLGRIND),
    ('pprof.callgrind', CALLGRIND),
    ('package.json', 'application/json'),
])
def test_type_by_name(type_of, name, expected):
    assert type_of(name, 'The content gives no hint.\n') == expected


@pytest.mark.parametrize('profile', ['dhat.out.1234', 'massif.out.7', 'xtmemory.ms.7', 'callgrind.out.7-01',
                                     'cachegrind.out.7', 'xtleak.kcg.7', 'dhat.out'])
def test_no_glob_claims_an_export(profile):
    """GIO stops at a known ending, but Qt weighs every glob that matches."""
    def is_claimed(name):
        return any(fnmatch.fnmatchcase(name, glob) for glob in globs)

    globs = re.findall(r'<glob .*pattern="(.*?)"', (BUILT / f'{APP_ID}.xml').read_text())
    endings = ['.csv', '.json', '.md', '-heap.svg', '-flame.png', '-graph.pdf', '-graph.dot', '.txt']
    assert is_claimed(profile)
    assert [ending for ending in endings if is_claimed(profile + ending)] == []


@pytest.mark.parametrize('example, expected', [
    ('dhat.out.shop', DHAT),
    ('massif.out.shop', MASSIF),
    ('callgrind.out.shop', CALLGRIND),
])
def test_type_of_a_renamed_example(type_of, example, expected):
    assert type_of('renamed', (EXAMPLES / example).read_text()) == expected


@pytest.mark.parametrize('content, expected', [
    pytest.param('{\n"dhatFileVersion": 2,\n"mode": "rust-heap",\n', DHAT, id='dhat-rs'),
    pytest.param('#-----------\nsnapshot=0\n#-----------\ntime=0.013\n', MASSIF, id='heaptrack'),
    pytest.param('desc: I1 cache: 32768 B\ncmd: ./a\nevents: Ir\n', CALLGRIND, id='cachegrind-3.19'),
    pytest.param('cmd: ./a\nevents: Ir\nfl=a.c\n', CALLGRIND, id='cachegrind-3.27'),
    pytest.param('version: 1\ncreator: xdebug 3.2.0\n\nevents: Time_(10ns)\n', CALLGRIND, id='xdebug'),
    pytest.param('positions: instr line\nevents: cpu(ms)\n', CALLGRIND, id='pprof'),
    pytest.param('event: ns : Nanoseconds\nevents: ns\n', CALLGRIND, id='pyprof2calltree'),
    pytest.param('events: wall_time\n\nfl=a.rb\nfn=main\n', CALLGRIND, id='ruby-prof'),
    pytest.param('desc: a shopping list\ncmd: buy\n', 'text/plain', id='other-text'),
    pytest.param('version: 1\nservices: none\n', 'text/plain', id='other-yaml'),
])
def test_type_by_content(type_of, content, expected):
    assert type_of('renamed', content) == expected
