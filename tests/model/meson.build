foreach name : ['document', 'hiding']
  test(name, executable(f'test-@name@', f'test-@name@.c', dependencies: model_dep),
       suite: 'model', kwargs: tap_test)
endforeach
