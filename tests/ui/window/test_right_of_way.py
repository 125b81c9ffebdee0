import threading

from core.domain.watch import Watch
from ui.window import right_of_way


def test_a_worker_waits_at_its_next_check_until_the_repaint_is_over(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT_SECONDS", None)
    order, arrived = [], threading.Event()

    def work():
        arrived.set()
        Watch(give_way=right_of_way.give_way).check()
        order.append("worked")

    worker = threading.Thread(target=work)
    with right_of_way.right_of_way():
        worker.start()
        arrived.wait()
        worker.join(0.05)
        order.append("painted")
    worker.join()
    assert order == ["painted", "worked"]


def test_paced_work_gives_way_before_each_thing_and_goes_on_when_cancelled():
    order = []
    watch = Watch(give_way=lambda: order.append("gave way"))
    watch.cancel()
    order.extend(watch.paced("ab"))
    assert order == ["gave way", "a", "gave way", "b"]
