"""Time and memory of `bokf convert` as a batch and its bundle grow. Linux only.

python benchmarks/batches.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PAPERS = Path(__file__).resolve().parents[2] / "shared/data/papers"
NOTE = "A made-up sentence that fills a note of about fifty kilobytes.\n" * 800


def measure(label, inputs, bundle):
    """CPU time includes the workers; memory is the peak of the largest process."""
    command = [sys.executable, "-m", "biookf", "convert", *inputs, "--into", bundle]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{label} failed"
    print(f"{label}: {usage.ru_utime + usage.ru_stime:.1f} CPU s, {usage.ru_maxrss >> 10} MiB")


def notes(folder, count):
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.md").write_text(f"# {folder.name} {number}\n\n{NOTE}")
    return [folder]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["BIOOKF_CONFIG_DIR"] = str(scratch / "config")
        few, many = notes(scratch / "few", 500), notes(scratch / "many", 2000)
        measure("500 notes, into an empty bundle", few, scratch / "a")
        measure("2,000 notes, into an empty bundle", many, scratch / "b")
        measure("the same again, all skipped", many, scratch / "b")
        measure("500 notes, into the bundle of 2,000", few, scratch / "b")
        if papers := sorted(PAPERS.glob("*.pdf")):
            measure(f"{len(papers)} papers as PDF", papers, scratch / "c")
