<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/grindview/Grindview">
    <file>gv-details.ui</file>
    <file>gv-graph-page.ui</file>
    <file>gv-overview.ui</file>
    <file>gv-profile-view.ui</file>
    <file>gv-record-dialog.ui</file>
    <file>gv-relative-list.ui</file>
    <file>gv-scope-bar.ui</file>
    <file>gv-shortcuts.ui</file>
    <file>gv-source-pane.ui</file>
    <file>gv-tab.ui</file>
    <file>gv-table.ui</file>
    <file>gv-view-bar.ui</file>
    <file>gv-welcome-page.ui</file>
    <file>gv-window.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/io/github/grindview/Grindview/icons/scalable/apps">
    <file>io.github.grindview.Grindview.svg</file>
  </gresource>
</gresources>
