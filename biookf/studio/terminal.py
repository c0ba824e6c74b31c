"""A shell on a pseudo-terminal, joined to a socket. POSIX only."""

import asyncio
import os
import signal
import struct
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import anyio
from starlette.websockets import WebSocket, WebSocketDisconnect

AVAILABLE = os.name == "posix"
# Job control needs the terminal to be the shell's own. Python runs in between, since code
# between fork and exec is unsafe in a process with threads.
_LOGIN = """import os, signal, sys
os.login_tty(0)
for number in (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT, signal.SIGHUP):
    signal.signal(number, signal.SIG_DFL)
os.execvp(sys.argv[1], sys.argv[1:])"""


async def attend(page: WebSocket, folder: Path, config: Path) -> None:
    """The page sends `{input}` or `{rows, cols}`, and gets the shell's bytes."""
    await page.accept()
    ours, theirs = os.openpty()
    shell = _start(theirs, folder, config)
    os.close(theirs)
    os.set_blocking(ours, False)
    try:
        async with anyio.create_task_group() as group:
            group.start_soon(_show_output, ours, page)
            await _take_input(page, ours)
            group.cancel_scope.cancel()
    finally:
        os.close(ours)
        shell.send_signal(signal.SIGHUP)
        asyncio.get_running_loop().call_later(1, _reap, shell)


def _start(terminal: int, folder: Path, config: Path) -> "subprocess.Popen[bytes]":
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    added = {"PATH": path, "TERM": "xterm-256color", "BIOOKF_CONFIG_DIR": str(config.resolve())}
    command = [sys.executable, "-I", "-S", "-c", _LOGIN, os.environ.get("SHELL") or "/bin/sh"]
    return subprocess.Popen(
        command,
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        cwd=folder,
        env=os.environ | added,
    )


async def _show_output(terminal: int, page: WebSocket) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        with suppress(OSError):  # how Linux says that the shell has ended
            while True:
                await anyio.wait_readable(terminal)
                if not (output := os.read(terminal, 65536)):
                    break
                await page.send_bytes(output)
        await page.close()


async def _take_input(page: WebSocket, terminal: int) -> None:
    import fcntl
    import termios

    with suppress(OSError, RuntimeError):
        async for message in page.iter_json():
            if "rows" in message:
                size = struct.pack("4H", message["rows"], message["cols"], 0, 0)
                fcntl.ioctl(terminal, termios.TIOCSWINSZ, size)
            typed = message.get("input", "").encode(errors="replace")
            while typed:
                await anyio.wait_writable(terminal)
                with suppress(BlockingIOError):
                    typed = typed[os.write(terminal, typed) :]


def _reap(shell: "subprocess.Popen[bytes]") -> None:
    shell.kill()
    shell.wait()
