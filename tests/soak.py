"""A pytest plugin for `make soak`: it counts the commands that the random tests give the engine."""

from collections import Counter

import pytest

from ledger import Campaign, Refusal


@pytest.fixture(autouse=True)
def _count_commands(monkeypatch, record_property):
    counts, submit = Counter(), Campaign.submit

    def counted(*arguments, **options):
        counts["given"] += 1
        try:
            return submit(*arguments, **options)
        except Refusal:
            counts["refused"] += 1
            raise

    monkeypatch.setattr(Campaign, "submit", counted)
    yield
    record_property("commands", dict(counts))


def pytest_terminal_summary(terminalreporter):
    reports = (report for some in terminalreporter.stats.values() for report in some)
    found = (dict(getattr(report, "user_properties", ())).get("commands") for report in reports)
    total = sum(map(Counter, found), Counter())
    terminalreporter.write_line(f"{total['given']:,} commands, of which {total['refused']:,} were refused")
