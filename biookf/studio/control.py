"""Find a running Studio, and talk to it."""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from biookf.model.errors import BokfError
from biookf.store.registry import config_folder

HOST = "127.0.0.1"
_PATIENCE_SECONDS = 30


class NotRunning(BokfError):
    def __init__(self) -> None:
        super().__init__("No Studio is running. Call `bokf_studio_open`, or run `bokf studio`.")


class Address(NamedTuple):
    port: int
    token: str

    @property
    def origin(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def url(self) -> str:
        return f"{self.origin}/?token={self.token}"


@contextmanager
def announced(address: Address) -> Iterator[None]:
    """Let this user's other programs, and no one else's, find the Studio."""
    file = _folder() / f"{address.port}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.unlink(missing_ok=True)
    with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as out:
        json.dump(address, out)
    try:
        yield
    finally:
        file.unlink(missing_ok=True)


def narrate(action: str, base: str | None = None) -> None:
    """Show what an agent is doing in the Studio's banner, if there is a Studio.

    `base` is a bundle's folder or registered id; without it, the active bundle is meant.
    """
    with suppress(BokfError, OSError):
        send("narrate", {"action": action, "base": locatable(base) or ""}, timeout=0.25)


def locatable(base: str | None) -> str | None:
    """A bundle's folder or id, spelled so that it means the same in another working directory."""
    return os.path.abspath(base) if base and os.path.isdir(base) else base


def send(command: str, arguments: dict[str, Any] | None = None, timeout: float = 90) -> Any:
    """Have the newest Studio carry out a command, and return its answer."""
    for file in _announcements():
        try:
            address = Address(*json.loads(file.read_bytes()))
            return _post(address, command, arguments or {}, timeout)
        except (ConnectionRefusedError, PermissionError):
            file.unlink(missing_ok=True)  # left by a Studio that was killed
        except TimeoutError:
            raise BokfError("The Studio is busy and did not answer. Try again.") from None
        except (OSError, ValueError, TypeError):
            continue
    raise NotRunning


def status() -> dict[str, Any] | None:
    """The address, process and open pages of the Studio; None if there is none."""
    try:
        return dict(send("status"))
    except NotRunning:
        return None


def launch(root: str | None = None) -> list[str]:
    """Start a Studio that outlives this process, with the registry in `root`; give its command."""
    import subprocess
    import tempfile

    command = [sys.executable, "-P", "-m", "biookf", "studio", *(["--root", root] if root else [])]
    with tempfile.TemporaryFile() as errors:
        silent = subprocess.DEVNULL
        process = subprocess.Popen(
            command, stdin=silent, stdout=silent, stderr=errors, start_new_session=True
        )
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while status() is None:
            if process.poll() is not None or time.monotonic() > deadline:
                process.kill()
                errors.seek(0)
                cause = errors.read().decode(errors="replace").strip().removeprefix("error: ")
                raise BokfError(f"The Studio did not start. {cause or 'Try `bokf studio`.'}")
            time.sleep(0.1)
    return command


def close() -> dict[str, Any] | None:
    """Stop the Studio and wait until it has gone. Gives its last status; None if none ran."""
    if last := status():
        send("close")
        file = _folder() / f"{last['address'].rpartition(':')[2]}.json"
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while file.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
    return last


def _folder() -> Path:
    return config_folder() / "studios"


def _announcements() -> list[Path]:
    return sorted(_folder().glob("*.json"), key=os.path.getmtime, reverse=True)


def _post(address: Address, command: str, arguments: dict[str, Any], timeout: float) -> Any:
    from http.client import HTTPConnection, HTTPException

    connection = HTTPConnection(HOST, address.port, timeout=timeout)
    try:
        headers = {"Authorization": f"Bearer {address.token}"}
        connection.request("POST", f"/control/{command}", json.dumps(arguments), headers)
        response = connection.getresponse()
        if response.status == 403:
            raise PermissionError
        answer = json.loads(response.read())
    except HTTPException as error:
        raise ValueError("another program has the port") from error
    finally:
        connection.close()
    if response.status != 200:
        raise BokfError(answer["error"])
    return answer
