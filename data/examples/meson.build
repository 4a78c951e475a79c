# SPDX-License-Identifier: GPL-3.0-or-later

fs = import('fs')
examples = files(
  'callgrind.out.shop',
  'callgrind.out.shop-fixed',
  'dhat.out.shop',
  'dhat.out.shop-fixed',
  'massif.out.shop',
  'massif.out.shop-fixed',
  'shop.cpp',
)

install_data(examples, install_dir: datadir / meson.project_name() / 'examples')

# The program finds these when it runs from the build folder.
foreach example : examples
  built_data += fs.copyfile(example)
endforeach
