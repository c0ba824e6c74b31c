"""Time the Studio on a bundle in headless Chromium: `python benchmarks/studio.py KB`.

The bundle's cache is warmed first. One of its concepts is edited and put back, so use a copy.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from playwright.sync_api import Page, sync_playwright

from biookf.operations.bundle import Bundle

# Drags the canvas by a step in each frame, and counts the frames.
PAN = """seconds => new Promise(done => {
    const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
    const send = (type, step) => canvas.dispatchEvent(new MouseEvent(type, {
        view: window, bubbles: true, buttons: 1,
        clientX: box.x + 3 + 90 * Math.sin(step / 20),
        clientY: box.y + 3 + 60 * Math.sin(step / 13),
    }));
    const start = performance.now();
    let frames = 0;
    send("mousedown", 0);
    requestAnimationFrame(function next() {
        const passed = (performance.now() - start) / 1000;
        send(passed < seconds ? "mousemove" : "mouseup", ++frames);
        passed < seconds ? requestAnimationFrame(next) : done(frames / passed);
    });
})"""


def timed(page: Page, action: Callable[[], object], selector: str) -> float:
    start = time.perf_counter()
    action()
    page.wait_for_selector(selector)
    return round(time.perf_counter() - start, 2)


def measure(page: Page, url: str, bundle: Bundle) -> dict[str, float]:
    figures = {"first picture, s": timed(page, lambda: page.goto(url), "canvas[data-drawn]")}
    figures["pan while the layout runs, frames/s"] = round(page.evaluate(PAN, 3))
    page.wait_for_selector(".lint")
    page.wait_for_timeout(8000)
    figures["pan, frames/s"] = round(page.evaluate(PAN, 3))
    page.focus("canvas")
    figures["select a node, s"] = timed(page, lambda: page.keyboard.press("ArrowUp"), ".edges")
    file = bundle.root / page.inner_text(".panel .path")
    before = file.read_bytes()
    try:
        edited = before + b"\n\nEdited on disk.\n"
        figures["show an edit, s"] = timed(page, lambda: file.write_bytes(edited), "text=Edited on")
    finally:
        file.write_bytes(before)
    page.wait_for_timeout(6000)
    figures["open the claims, s"] = timed(page, lambda: page.keyboard.press("2"), "[role=gridcell]")
    return figures


def main(folder: str) -> None:
    bundle = Bundle(folder)
    with bundle.graph(), tempfile.TemporaryDirectory() as config, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            viewport={"width": 1440, "height": 900}
        )
        page.set_default_timeout(120_000)
        command = [sys.executable, "-m", "biookf", "studio", folder, "--no-open"]
        environment = os.environ | {"BIOOKF_CONFIG_DIR": config}
        start = time.perf_counter()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as server:
            try:
                assert server.stdout
                url = server.stdout.readline().strip()
                started = {"start the server, s": round(time.perf_counter() - start, 2)}
                print(json.dumps(started | measure(page, url, bundle), indent=2))
            finally:
                server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
