# SPDX-License-Identifier: GPL-3.0-or-later

"""Every file with text is offered to translators, and their catalogs are sound."""

import shutil

import pytest

from documents import TOP, run

PO = TOP / 'po'


def test_potfiles_is_current(tmp_path):
    for name in ('build-aux', 'data', 'src'):
        shutil.copytree(TOP / name, tmp_path / name)
    (tmp_path / 'po').mkdir()
    run(tmp_path / 'build-aux' / 'update-potfiles')
    assert (PO / 'POTFILES').read_text() == (tmp_path / 'po' / 'POTFILES').read_text(), \
        'Run build-aux/update-potfiles'


def test_every_catalog_is_built():
    listed = [line for line in (PO / 'LINGUAS').read_text().splitlines() if not line.startswith('#')]
    assert listed == sorted(path.stem for path in PO.glob('*.po'))


@pytest.mark.parametrize('language', sorted(path.stem for path in PO.glob('*.po')))
def test_catalog_keeps_formats_and_mnemonics(language, tmp_path):
    assert run('msgfmt', '--check', '--check-accelerators=_', '-o', tmp_path / 'catalog.mo',
               PO / f'{language}.po') == ''


def test_german_covers_the_template():
    assert run('msgcmp', PO / 'de.po', PO / 'grindview.pot') == ''
