"""Show a file in the system's file manager."""

import subprocess
import sys

from biookf.model.errors import BokfError, NotFound
from biookf.operations.bundle import Bundle
from biookf.store import layout


def reveal(bundle: Bundle, path: str = "") -> None:
    file = layout.inside(bundle.root, path)
    if not file.exists():
        raise NotFound(f"{file} no longer exists.")
    # Linux has no common way to select a file, and opening one could run it.
    folder = file if file.is_dir() else file.parent
    commands = {"darwin": ["open", "-R", str(file)], "win32": ["explorer", "/select,", str(file)]}
    command = commands.get(sys.platform, ["xdg-open", str(folder)])
    try:
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except FileNotFoundError:
        raise BokfError(f"`{command[0]}` is not installed. The file is {file}.") from None
