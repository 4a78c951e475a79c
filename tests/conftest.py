# SPDX-License-Identifier: GPL-3.0-or-later

"""Lets pytest report in TAP (--tap), so that meson sees each case."""

import sys

import pytest


class TapReporter:
    def __init__(self) -> None:
        self.count = 0
        self.phases: list[pytest.TestReport] = []

    def report(self, name: str, phases: list[pytest.TestReport]) -> None:
        self.count += 1
        failures = [phase for phase in phases if phase.failed]
        directive = ' # SKIP' if not failures and any(phase.skipped for phase in phases) else ''
        print('not ok' if failures else 'ok', self.count, name.replace('#', '') + directive, flush=True)
        # Of a failed TAP program, meson shows only the standard error.
        for phase in failures:
            print(f'--- {name}', phase.longreprtext, phase.capstderr, sep='\n', file=sys.stderr)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.report(report.nodeid, [report])

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.phases.append(report)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self.report(nodeid, self.phases)
        self.phases = []

    def pytest_sessionfinish(self) -> None:
        print(f'1..{self.count}')


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption('--tap', action='store_true', help='report in TAP; use with -p no:terminal')


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption('tap'):
        config.option.tbstyle = 'short'
        config.option.verbose = 0
        config.pluginmanager.register(TapReporter())
