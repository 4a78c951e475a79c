# Each module gets an X server of its own, so modules run side by side.
foreach name : [
  'graph',
  'harness',
  'source',
]
  test(name, python, args: [pytest_args, files(f'test_@name@.py')], suite: 'window', kwargs: tap_test)
endforeach
