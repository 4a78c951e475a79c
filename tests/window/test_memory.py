# SPDX-License-Identifier: GPL-3.0-or-later

"""Findings, the access map, the flame graph and the heap over time."""

import re

from harness import wait_for, wait_until_equal
from harness.session import xdotool
from steps import find_text, wait_for_names, wait_for_selection


def wait_for_description(widget, start):
    wait_for(lambda: widget.node.get_description().startswith(start),
             lambda: f'{start!r}; it is {widget.node.get_description()!r}')


def test_a_finding_selects_its_site(desktop, examples):
    app = desktop.launch(examples / 'dhat.out.shop')
    app.find('Unused bytes')
    assert not app.has('Live at exit')
    app.click('2 More Findings')
    app.press('alt+3', 'ctrl+l')
    find_text(app, 'Nothing is hidden')

    app.click('Live at exit')
    wait_for_selection(app, 'log_event shop.cpp:21')
    wait_for_names(app, ['log_event'])
    app.click('Unused bytes')
    wait_for_selection(app, 'load_orders shop.cpp:15')


def test_access_map_reads_out_counts(desktop, examples):
    app = desktop.launch(examples / 'dhat.out.shop')
    find_text(app, 'DHAT keeps one only for blocks of at most 1,024 bytes')
    app.press('Down')
    find_text(app, 'Untouched: 9–15, 24–87, 92–95. At least 94,000 accesses')

    # The first cell starts 40 pixels in, however wide the map is.
    access_map = app.find('Access Map')
    access_map.click(45 / access_map.size()[0], 0.1)
    find_text(app, 'Byte 0: 27,000 accesses')

    # Tab passes the whole table in one step, in both directions.
    app.row_widgets(2)[1].click()
    app.press('Tab', 'shift+Tab', 'Down')
    wait_for_selection(app, 'build_index shop.cpp:50')
    app.press('Tab')
    wait_for(lambda: app.find('Restore').has_state('focused') or
             any(child.has_state('focused') for child in app.find('Restore').children()),
             'the button under the table to have the keyboard')


def test_flame_graph_shares_the_selection(desktop, examples):
    app = desktop.launch(examples / 'dhat.out.shop', style='dark')
    wait_for_names(app, ['make_scratch'])
    app.press('alt+3')
    flame = app.find('Flame Graph', 'image')
    wait_for_description(flame, 'make_scratch, shop.cpp, 1.00 MiB (48.2%)')
    app.press('Right')
    wait_for_description(flame, 'load_orders')

    # Zoomed in, it has no neighbour.
    app.press('Return', 'Right', 'Up', 'Down')
    wait_for_description(flame, 'load_orders')
    app.press('Escape', 'Right')
    wait_for_description(flame, 'build_index')
    app.press('alt+1')
    wait_for_selection(app, 'build_index shop.cpp:50')


def test_snapshots_step_and_the_table_follows(desktop, examples):
    app = desktop.launch(examples / 'massif.out.shop')
    app.find('Snapshot 16 (peak)')
    app.click('Next Snapshot with Stacks')
    wait_for_names(app, ['load_orders', 'System', 'log_event'])

    graph = app.find('Heap Over Time')
    graph.click(0.32)
    app.find('Snapshot 16 (peak)')
    app.press('Right')
    app.find('No Stacks in This Snapshot')
    wait_for_description(graph, 'Snapshot 17: Heap 2.07 MiB')
    app.click('Go to Nearest Snapshot with Stacks')
    wait_for_names(app, ['make_scratch'])

    xdotool('mousemove', *graph.point(0.2), 'mousedown', 1, 'mousemove', *graph.point(0.3),
            'mousemove', *graph.point(0.5), 'mouseup', 1)
    app.click('Show Whole Run')
    wait_for(lambda: not app.has('Show Whole Run'), 'the whole run')


def test_shift_click_compares_two_snapshots(desktop, examples):
    app = desktop.launch(examples / 'massif.out.shop')
    app.find('Snapshot 16 (peak)')
    xdotool('keydown', 'shift')
    app.find('Heap Over Time').click(0.81)
    xdotool('keyup', 'shift')
    app.find(re.compile(r'Before: Snapshot 16 \(peak\)'))
    wait_until_equal(lambda: app.rows(1),
                     [['make_scratch shop.cpp:42 · − gone', '1.00 MiB', '0 B', '−1.00 MiB', '−100%']])
