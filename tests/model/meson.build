test('document', executable('test-document', 'test-document.c', dependencies: model_dep),
     suite: 'model', kwargs: tap_test)
