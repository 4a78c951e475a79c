foreach name : ['containers', 'demangle', 'figure', 'labels', 'name']
  test(name, executable(f'test-@name@', f'test-@name@.c', dependencies: core_dep), suite: 'core', kwargs: tap_test)
endforeach
