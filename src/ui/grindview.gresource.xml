<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/grindview/Grindview">
    <file alias="gv-details.ui">details/gv-details.ui</file>
    <file alias="gv-graph-page.ui">charts/gv-graph-page.ui</file>
    <file alias="gv-overview.ui">profile/gv-overview.ui</file>
    <file alias="gv-profile-view.ui">profile/gv-profile-view.ui</file>
    <file alias="gv-record-dialog.ui">record/gv-record-dialog.ui</file>
    <file alias="gv-relative-list.ui">details/gv-relative-list.ui</file>
    <file alias="gv-scope-bar.ui">profile/gv-scope-bar.ui</file>
    <file alias="gv-shortcuts.ui">window/gv-shortcuts.ui</file>
    <file alias="gv-source-pane.ui">details/gv-source-pane.ui</file>
    <file alias="gv-tab.ui">window/gv-tab.ui</file>
    <file alias="gv-table.ui">table/gv-table.ui</file>
    <file alias="gv-view-bar.ui">profile/gv-view-bar.ui</file>
    <file alias="gv-welcome-page.ui">window/gv-welcome-page.ui</file>
    <file alias="gv-window.ui">window/gv-window.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/io/github/grindview/Grindview/icons/scalable/apps">
    <file>io.github.grindview.Grindview.svg</file>
  </gresource>
</gresources>
