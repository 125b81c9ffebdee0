import threading

from PySide6.QtCore import QObject
from shiboken6 import delete

from core.domain.errors import Cancelled, InvalidInput
from tests.support.window import settle


def test_work_runs_off_the_gui_thread_and_answers_on_it(qtbot, worker):
    threads = []
    worker.submit(lambda ctx: threading.current_thread(), lambda ran: threads.extend([ran, threading.current_thread()]))
    settle(qtbot, worker)
    assert threads[0] is not threads[1] is threading.main_thread()


def test_outdated_and_ownerless_answers_are_dropped(qtbot, worker):
    answers, owner = [], QObject()
    worker.submit(lambda ctx: "old", answers.append, key="week")
    worker.submit(lambda ctx: "new", answers.append, key="week")
    worker.submit(lambda ctx: "orphan", answers.append, owner=owner)
    delete(owner)
    settle(qtbot, worker)
    assert answers == ["new"]


def test_patient_work_gives_way_and_starts_again(qtbot, worker):
    answers, begun, urgent_done = [], threading.Event(), threading.Event()

    def patient(ctx):
        begun.set()
        while not urgent_done.wait(0.001):
            ctx.watch.check()
        return "patient"

    worker.submit(patient, answers.append, patient=True)
    assert begun.wait(60)
    worker.submit(lambda ctx: urgent_done.set() or "urgent", answers.append)
    settle(qtbot, worker)
    assert answers == ["urgent", "patient"]


def test_failures_become_messages_and_cancelling_is_quiet(qtbot, worker):
    def raising(error):
        def work(ctx):
            raise error

        return work

    messages = []
    worker.failed.connect(messages.append)
    for error in (InvalidInput("No such day."), Cancelled(), KeyError("x")):
        worker.submit(raising(error))
    settle(qtbot, worker)
    assert [message[:30] for message in messages] == ["No such day.", "Unexpected failure (KeyError: "]


def test_closing_lets_waiting_changes_finish(worker):
    done, gate = [], threading.Event()
    worker.submit(lambda ctx: gate.wait(60))
    worker.submit(lambda ctx: done.append("change"))
    threading.Timer(0.05, gate.set).start()
    worker.close()
    assert done == ["change"]
