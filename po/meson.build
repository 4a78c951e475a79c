# After adding a file with translatable text, run build-aux/update-potfiles.
i18n.gettext(meson.project_name(), preset: 'glib')
