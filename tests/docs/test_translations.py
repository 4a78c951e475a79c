"""Every file with text is offered to translators, and their catalogs are sound."""

import shutil

from documents import TOP, run

PO = TOP / 'po'


def test_potfiles_is_current(tmp_path):
    for name in ('build-aux', 'data', 'src'):
        shutil.copytree(TOP / name, tmp_path / name)
    (tmp_path / 'po').mkdir()
    run(tmp_path / 'build-aux' / 'update-potfiles')
    assert (PO / 'POTFILES').read_text() == (tmp_path / 'po' / 'POTFILES').read_text(), \
        'Run build-aux/update-potfiles'
