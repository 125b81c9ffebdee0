import pytest
from PySide6.QtCore import QLocale

import main
from ui.window.theme import apply_theme
from ui.window.worker import Worker


@pytest.fixture(autouse=True)
def themed(qapp):
    QLocale.setDefault(QLocale("en_GB"))
    apply_theme(dark=False)


@pytest.fixture
def worker(qapp, ctx, home):
    """On the same home and clock as `ctx`, which the test can use to arrange things and to check them."""
    running = Worker(lambda: main.build_context(home, ctx.clock), ctx.clock)
    running.start()
    yield running
    running.close()
