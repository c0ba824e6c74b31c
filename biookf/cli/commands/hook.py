"""`bokf hook`."""

import json
import sys

import click

from biookf.cli import app
from biookf.cli.output import confirm, say
from biookf.model.errors import BokfError

# The client's codes, not ours: 2 stops the agent, and 1 is only shown to the user.
_OBJECTS, _BROKEN = 2, 1
_EVENTS = {"start": "SessionStart", "guard": "PreToolUse", "lint": "PostToolUse", "verify": "Stop"}


@app.command("agents", 'echo \'{"cwd": "kb"}\' | bokf hook verify')
@click.argument("name", type=click.Choice(list(_EVENTS)))
@app.json_option
def hook(name: str, as_json: bool) -> None:
    """Answer a hook of Claude Code or Codex, whose JSON comes on stdin.

    `start` gives a brief, `guard` refuses an edit under raw/, `lint` checks a written page, and
    `verify` runs the gate before the agent stops. Outside a bundle they are silent. Exit code 2
    objects, with the reason on stderr; 1 means that the hook itself failed.
    """
    from biookf.operations import hooks

    try:
        event = hooks.Event(dict(json.loads(sys.stdin.buffer.read())))
    except (ValueError, TypeError):
        confirm("bokf hook: stdin is no JSON object. An agent's client sends one.")
        raise click.exceptions.Exit(_BROKEN) from None
    try:
        advice = getattr(hooks, name)(event)
    except (BokfError, OSError) as error:
        confirm(f"bokf hook {name}: {error}")
        raise click.exceptions.Exit(_BROKEN) from None
    if advice.objects:
        confirm(advice.text)
        raise click.exceptions.Exit(_OBJECTS)
    if advice.text or as_json:
        context = {"hookEventName": _EVENTS[name], "additionalContext": advice.text}
        say(json.dumps({"hookSpecificOutput": context} if advice.text else {}))
