"""CPU time to read a line after each keystroke, beside the time of one frame at 60 Hz."""

import statistics
import time

from core.language.items.reader import read
from tests.support.sentences import FOLDER, NOW, cases

FRAME_MS = 1000 / 60


def milliseconds(text):
    begun = time.process_time()
    read(text, NOW)
    return 1000 * (time.process_time() - begun)


if __name__ == "__main__":
    lines = [text for path in sorted(FOLDER.glob("*.txt")) for text, _ in cases(path)][::6]
    print(f"first line, which compiles the rules: {milliseconds(lines[0]):.0f} ms")
    times = sorted(milliseconds(line[:end]) for line in lines for end in range(1, len(line) + 1))
    for name, value in [("median", statistics.median(times)), ("95th percentile", times[len(times) * 95 // 100])]:
        print(f"{name} of {len(times)} keystrokes: {value:.1f} ms, {value / FRAME_MS:.2f} of a frame")
