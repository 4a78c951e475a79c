test('text-format', executable('test-text-format', 'test-text-format.c', dependencies: export_dep),
     suite: 'export', kwargs: tap_test)
test('save', executable('test-save', 'test-save.c', dependencies: export_dep), suite: 'export', kwargs: tap_test)
