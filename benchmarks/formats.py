"""Facts kept from the real office files, beside MarkItDown if installed; and a very long sheet.

python benchmarks/formats.py
"""

import importlib.util
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import xlsxwriter

import raw_converters

SHARED = Path(__file__).resolve().parents[2] / "shared"
ROWS = 200_000
MEASURE = """
import pathlib, re, sys, time, raw_converters
path = pathlib.Path(sys.argv[1])
rows = raw_converters.convert(path.read_bytes(), path.name).markdown.count("| GENE")
peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(f"{path.name}: {rows:,} rows, {time.process_time():.1f} CPU s, {int(peak) // 1024} MiB")
"""


def converters():
    yield "bokf", lambda path: raw_converters.convert(path.read_bytes(), path.name).markdown
    if importlib.util.find_spec("markitdown"):
        from markitdown import MarkItDown

        yield "MarkItDown", lambda path: MarkItDown().convert(path).markdown


def score_office(scratch):
    expected = SHARED / "data/office/expected.json"
    for label, convert in converters():
        for name in json.loads(expected.read_bytes()):
            try:
                markdown = convert(expected.with_name(name))
            except Exception:  # A file that fails keeps no facts.
                markdown = ""
            (scratch / f"{name}.md").write_text(markdown, encoding="utf-8")
        command = [sys.executable, SHARED / "tools/score_office.py", expected, scratch]
        report = subprocess.run(command, capture_output=True, text=True).stdout
        print(f"{label}: {report.splitlines()[-1]}")


def measure_long_sheets(scratch):
    """Ten columns of made-up gene statistics, each format converted in a process of its own."""
    draw = random.Random(0).random
    with (
        xlsxwriter.Workbook(scratch / "long.xlsx") as book,
        (scratch / "long.csv").open("w") as csv,
    ):
        sheet = book.add_worksheet()
        for index in range(ROWS):
            row = [f"ENSG{index:011}", f"GENE{index}", f"protein of family {index % 5000}", index]
            row += [draw() for _ in range(6)]
            sheet.write_row(index, 0, row)
            print(*row, sep=",", file=csv)
    for name in ("long.csv", "long.xlsx"):
        subprocess.run([sys.executable, "-c", MEASURE, scratch / name], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if SHARED.exists():
            score_office(Path(folder))
        measure_long_sheets(Path(folder))
