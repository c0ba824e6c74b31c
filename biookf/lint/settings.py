"""A bundle's `bokf.toml`: the severities it wants, and the flags that `verify` always has."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from biookf.lint.rules import RULES
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.findings import Finding, Severity

FILE = "bokf.toml"
_FLAGS = ("strict", "require_evidence", "deep")
_LEVELS = {"error": "error", "warn": "warn", "warning": "warn", "info": "info", "off": "off"}


@dataclass
class Settings:
    strict: bool = False
    require_evidence: bool = False
    deep: bool = False
    #: `error`, `warn`, `info` or `off`, by rule.
    rules: dict[str, str] = field(default_factory=dict)

    def rate(self, findings: list[Finding]) -> list[Finding]:
        """The findings at the severities that apply."""
        levels = self.rules | ({"evidence.missing": "error"} if self.require_evidence else {})
        return [
            replace(finding, severity=Severity(level)) if level else finding
            for finding in findings
            if (level := levels.get(finding.rule)) != "off"
        ]


def read(root: Path) -> Settings:
    file = root / FILE
    if not file.is_file():
        return Settings()
    from raw_converters import ConversionError
    from raw_converters.decoding import decode

    try:
        return _settings(tomllib.loads(decode(file.read_bytes())))
    except (ValueError, ConversionError) as error:
        raise InvalidInput(f"{file}: {error}. Correct it; docs/gate.md shows the form.") from None


def _settings(data: dict[str, Any]) -> Settings:
    settings = Settings()
    for section, table in data.items():
        if not isinstance(table, dict):
            raise ValueError(f"`{section}` belongs under [verify] or [rules]")
        is_verify = _known(section, ("verify", "rules")) == "verify"
        for key, value in _flat(table):
            if not is_verify:
                settings.rules[_known(key, tuple(RULES))] = _LEVELS[
                    _known(str(value), tuple(_LEVELS))
                ]
            elif isinstance(value, bool):
                setattr(settings, _known(key, _FLAGS), value)
            else:
                raise ValueError(f"`{key}` must be true or false")
    return settings


def _flat(table: dict[str, Any], prefix: str = "") -> list[tuple[str, Any]]:
    """Without quotes around it, TOML reads a rule's name as a table in a table."""
    return [
        pair
        for key, value in table.items()
        for pair in (
            _flat(value, f"{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )
    ]


def _known(word: str, choices: tuple[str, ...]) -> str:
    if (name := vocab.respell(word, choices)) in choices:
        return name
    likely = vocab.suggest(word, choices)
    options = f"did you mean `{likely}`" if likely else f"use one of {', '.join(choices[:8])}"
    raise ValueError(f"`{word}` is unknown; {options}")
