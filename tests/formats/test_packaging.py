# SPDX-License-Identifier: GPL-3.0-or-later

"""The same profile gives the same figures however it was saved, compressed or delivered."""

import os
import subprocess
import threading

import pytest

from reading import DATA, functions, refusal, summary

SAMPLES = ['dhat/dhat-heap.json', 'massif/massif.out.bytes', 'massif/heaptrack.massif',
           'callgrind/callgrind.out.instr-jumps', 'callgrind/cachegrind.out.xdebug3',
           'cachegrind/cachegrind.out.sim']
COMPRESSORS = ['gzip', 'bzip2', 'xz', 'zstd']
LARGE = b'events: Ir\nfn=f\n' + b''.join(b'%d 1\n' % line for line in range(300000))


def compress(program, data):
    return subprocess.run([program, '-1', '-c'], input=data, capture_output=True, check=True).stdout


def read(source, **how):
    return summary(source, **how), functions(source, **how)


@pytest.mark.parametrize('name', SAMPLES)
def test_saved_by_editors(name):
    data = (DATA / name).read_bytes()
    expected = read(DATA / name)
    assert read(b'\xef\xbb\xbf\r\n \r\n' + data.replace(b'\n', b'\r\n') + b'\r\n\r\n') == expected
    assert read(data.rstrip()) == expected
    assert read(data.replace(b'\n', b'\n\n')) == expected


@pytest.mark.parametrize('program', COMPRESSORS)
def test_compressed(program, tmp_path):
    data = (DATA / 'shop' / 'dhat.out.before').read_bytes()
    path = tmp_path / os.fsdecode(b'caf\xe9 *.massif')
    path.write_bytes(compress(program, data[:1000]) + compress(program, data[1000:]))
    assert read(path) == read(data)


@pytest.mark.parametrize('program', COMPRESSORS)
def test_large_cut_and_damaged(program):
    data = compress(program, LARGE)
    assert summary(data)['totals'] == {'Ir': 300000}

    cut = summary(data[:len(data) * 3 // 4])
    assert not cut['complete']
    assert 150000 < cut['totals']['Ir'] < 300000

    assert 'damaged' in refusal(data[:20] + bytes(100) + data[120:])


def test_damaged_bzip2_header():
    data = compress('bzip2', LARGE[:1000])
    assert 'damaged' in refusal(data[:5] + b'?' + data[6:])


def test_damage_that_only_the_checksum_shows():
    """Garbage comes out long before the decompressor notices."""
    for program, checksum in ('bzip2', 10), ('gzip', -8):
        data = bytearray(compress(program, b'\0garbage\n' * 100000))
        assert 'binary file' in refusal(bytes(data))
        data[checksum] ^= 1
        assert 'damaged' in refusal(bytes(data))


def test_zstd_window():
    def stream(option):
        return subprocess.run(['zstd', option], input=LARGE, capture_output=True, check=True).stdout

    assert summary(stream('--long=27'))['totals'] == {'Ir': 300000}
    assert 'window above the limit' in refusal(stream('--long=28'))


def test_standard_input_is_not_overwritten(tmp_path):
    path = tmp_path / 'profile'
    path.write_bytes(LARGE)
    with path.open() as stream:
        done = subprocess.run([os.environ['GRINDVIEW_CLI'], 'table', f'--output={path}', '-'], stdin=stream,
                              capture_output=True, text=True)
    assert done.returncode == 1 and 'the profile itself' in done.stderr
    assert path.read_bytes() == LARGE


def test_cut_gzip_keeps_all_that_it_yields():
    data = compress('gzip', (DATA / 'callgrind' / 'cachegrind.out.xdebug3').read_bytes())[:400]
    yielded = subprocess.run(['gzip', '-dc'], input=data, capture_output=True).stdout
    found = summary(data)
    assert not found['complete']
    assert found['totals'] == summary(yielded)['totals']
    assert found['totals']['Time_(10ns)'] > 0


def test_gzip_without_its_checksum_is_not_whole():
    assert not summary(compress('gzip', b'events: Ir\nfn=f\n1 1\n')[:-4])['complete']


def test_named_pipe(tmp_path):
    pipe = tmp_path / 'pipe'
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_bytes, args=[LARGE], daemon=True).start()
    assert summary(pipe)['totals'] == {'Ir': 300000}


def test_names_that_are_not_utf8_stay_apart():
    rows = functions(b'events: Ir\nfn=caf\xe9\n1 2\nfn=caf\xe8\n1 1\n')
    assert [(row['function'], row['self']['Ir']) for row in rows] == [('caf\ufffd', 2), ('caf\ufffd', 1)]
