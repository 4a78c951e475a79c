# SPDX-License-Identifier: GPL-3.0-or-later

# After changing text, run build-aux/update-potfiles, then build the target grindview-update-po.
catalogs = i18n.gettext(meson.project_name(), preset: 'glib', args: '--add-location=file')[0]
built_data += catalogs
