# Each module gets an X server of its own, so modules run side by side.
foreach name : [
  'comparing',
  'german',
  'graph',
  'harness',
  'memory',
  'opening',
  'table',
]
  test(name, python, args: [pytest_args, files(f'test_@name@.py')], suite: 'window', kwargs: tap_test)
endforeach

test('source', python, args: [pytest_args, files('test_source.py')], suite: 'window',
     kwargs: tap_test + {'depends': [tap_test['depends'], loops]})
