"""Score our converters and their peers on the same files, in the same run.

    python benchmarks/conversion.py [--only biookf] [--papers] [--keep FOLDER]

Needs the papers, office files and scorers in ../shared. A peer that is not installed is skipped.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from typing import Any

import pymupdf

import raw_converters

SHARED = Path(__file__).resolve().parents[2] / "shared"
PAPERS, OFFICE = SHARED / "data/papers", SHARED / "data/office"
METRICS = ("sentences", "headings", "rows", "exponents", "symbols", "title", "doi")

Converter = Callable[[Path], str]
Scores = dict[str, dict[str, float | None]]


@cache
def markitdown() -> Any:
    return import_module("markitdown").MarkItDown()


CONVERTERS: dict[str, Converter] = {
    "biookf": lambda path: raw_converters.convert(path.read_bytes(), path.name).markdown,
    # Left to itself it runs OCR on figures, which would count against its time.
    "pymupdf4llm": lambda path: import_module("pymupdf4llm").to_markdown(str(path), use_ocr=False),
    "markitdown": lambda path: markitdown().convert(path).text_content,
}
PDF_ONLY = {"pymupdf4llm"}


def convert(name: str, source: Path, target: Path) -> float:
    """Write the file's Markdown to `target`, and return the CPU seconds that this took."""
    start = time.process_time()
    try:
        target.write_text(CONVERTERS[name](source), encoding="utf-8")
    except Exception as error:  # a file that fails scores nothing
        print(f"{name}: {source.name}: {error}", file=sys.stderr)
    return time.process_time() - start


def convert_papers(folders: dict[str, Path], papers: list[Path]) -> dict[str, float]:
    """CPU seconds for a page. The converters take turns, so a busy machine slows all alike."""
    for name in folders:
        CONVERTERS[name](papers[0])  # imports and models load once, outside the timing
    seconds = dict.fromkeys(folders, 0.0)
    for path in papers:
        for name, folder in folders.items():
            seconds[name] += convert(name, path, folder / f"{path.stem}.md")
    pages = sum(pymupdf.open(path).page_count for path in papers)
    return {name: total / pages for name, total in seconds.items()}


def scorer(script: str, *arguments: object) -> str:
    command = [sys.executable, str(SHARED / "tools" / script), *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout


def print_row(label: str, scores: Scores, papers: list[Path], extra: str = "") -> None:
    columns = ([v for p in papers if (v := scores[p.stem][m]) is not None] for m in METRICS)
    cells = "".join(f"{f'{fmean(values):.3f}' if values else '-':>11}" for values in columns)
    print(f"{label:<22}{cells}{extra:>12}", flush=True)


def report(name: str, folder: Path, papers: list[Path], seconds: float, each_paper: bool) -> None:
    scores = json.loads(scorer("score_conversion.py", PAPERS, folder, "--json"))
    print_row(name, scores, papers, f"{seconds:.3f}")
    if name == "biookf":
        checking = papers[2::3]
        print_row("  tuning set", scores, [path for path in papers if path not in checking])
        print_row("  checking set", scores, checking)
    for path in papers if each_paper else []:
        print_row(f"  {path.stem}", scores, [path])
    if name not in PDF_ONLY:
        expected = OFFICE / "expected.json"
        for file in json.loads(expected.read_text(encoding="utf-8")):
            convert(name, OFFICE / file, folder / f"{file}.md")
        print(f"  office: {scorer('score_office.py', expected, folder).splitlines()[-1]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=CONVERTERS, help="run one converter")
    parser.add_argument("--papers", action="store_true", help="show every paper's scores")
    parser.add_argument("--keep", type=Path, help="keep the Markdown in this folder")
    options = parser.parse_args()
    if not PAPERS.is_dir():
        sys.exit(f"Skipped: there are no papers in {PAPERS}.")
    papers = sorted(PAPERS.glob("*.pdf"))
    print(f"{'':<22}{''.join(f'{metric:>11}' for metric in METRICS)}{'CPU s/page':>12}")
    with tempfile.TemporaryDirectory() as scratch:
        folders = {}
        for name in [options.only] if options.only else CONVERTERS:
            if find_spec(name):
                folders[name] = (options.keep or Path(scratch)) / name
                folders[name].mkdir(parents=True, exist_ok=True)
            else:
                print(f"{name:<22}not installed")
        for name, seconds in convert_papers(folders, papers).items():
            report(name, folders[name], papers, seconds, options.papers)


if __name__ == "__main__":
    main()
