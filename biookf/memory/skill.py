"""A brain-skill-bundle (v0.1): an agent skill that says whom it is for, and when it holds."""

import json
import re
from datetime import date, datetime
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from biookf.memory.documents import Notes, moment
from biookf.model.errors import BokfError
from biookf.model.frontmatter import Document
from biookf.model.records import as_text, as_texts

KEY, SPEC_VERSION = "brain-skill-bundle", "0.1.0"
#: From the widest readership to the narrowest.
Audience = Literal["public", "client_safe", "internal"]
AUDIENCES: tuple[Audience, ...] = get_args(Audience)


def _moment(value: Any) -> datetime:
    if found := moment(str(value)):
        return found
    raise ValueError("write a date like 2026-01-31, or a time like 2026-01-31T09:00:00Z")


Text = Annotated[str, Field(min_length=1)]
Instant = Annotated[datetime, BeforeValidator(_moment)]
Day = Annotated[date, BeforeValidator(lambda value: _moment(value).date())]


class NotApplicable(BokfError):
    """A skill is for another tenant, a narrower audience or another time."""


class _Block(BaseModel):
    """Unknown keys are kept."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, str_strip_whitespace=True)


class Tenant(_Block):
    id: Text
    display_name: str | None = None


class Source(_Block):
    type: Text


class Provenance(_Block):
    sources: list[Source] = []
    last_updated: Instant | None = None


class Validity(_Block):
    """Both ends are included, and one that is absent is open."""

    valid_from: Day | None = None
    valid_to: Day | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.valid_from and self.valid_to and self.valid_to < self.valid_from:
            raise ValueError("valid_to lies before valid_from")
        return self


class Evolution(_Block):
    schema_version: str | None = None
    confidence: float | None = Field(default=None, ge=0, le=1, strict=True)
    last_evolved: Instant | None = None


class Scope(_Block):
    """What stands under the key `brain-skill-bundle`."""

    spec_version: Text
    tenant: Tenant | None = None
    audience: Audience = "internal"
    provenance: Provenance = Provenance()
    validity: Validity = Validity()
    evolution: Evolution = Evolution()

    def objections(
        self, tenant: str | None, audience: Audience | None, as_of: date | None
    ) -> dict[str, str]:
        """Why the skill does not apply, by the key that says so."""
        found, first, last = {}, self.validity.valid_from, self.validity.valid_to
        if tenant is not None and self.tenant and tenant != self.tenant.id:
            found["tenant"] = f"it belongs to the tenant `{self.tenant.id}`, not to `{tenant}`"
        if audience and AUDIENCES.index(self.audience) > AUDIENCES.index(audience):
            found["audience"] = f"it is {self.audience}, so not for an audience that is {audience}"
        if as_of and not (first or as_of) <= as_of <= (last or as_of):
            window = " ".join([f"from {first}"] * bool(first) + [f"to {last}"] * bool(last))
            found["validity"] = f"it is valid {window}, so not on {as_of}"
        return found


class Skill(_Block):
    name: str = Field(max_length=64, pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")
    description: Text = Field(max_length=1024)
    license: str | None = None
    compatibility: Text | None = Field(default=None, max_length=500)
    allowed_tools: str | list[str] | None = Field(default=None, alias="allowed-tools")
    metadata: dict[str, Any] | None = None
    scope: Scope = Field(alias="brain-skill-bundle")

    def as_json(self) -> dict[str, Any]:
        scope = self.scope.model_dump(mode="json")
        return {"name": self.name, "description": self.description, **scope}

    def plain(self, body: str) -> str:
        """A SKILL.md. Its metadata keeps all but the sources, which may name private mail."""
        own = {"name": self.name, "description": self.description, "license": self.license}
        own |= {"compatibility": self.compatibility}
        own |= {"allowed-tools": " ".join(as_texts(self.allowed_tools))}
        scope = self.scope.model_dump(mode="json", exclude={"provenance": {"sources"}})
        metadata = _flat({**(self.model_extra or {}), **(self.metadata or {}), KEY: scope})
        lines = [f"{key}: {_quoted(value)}" for key, value in own.items() if value]
        lines += ["metadata:", *(f"  {_quoted(k)}: {_quoted(v)}" for k, v in metadata.items())]
        return "\n".join(["---", *lines, "---", body])


def read(document: Document, notes: Notes) -> Skill | None:
    try:
        skill = Skill.model_validate(document.data)
    except ValidationError as error:
        for fault in error.errors():
            message = (
                f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
            )
            rule = "missing_key" if fault["type"] == "missing" else "invalid_value"
            notes.error(rule, fault["loc"], message, "Correct the frontmatter.")
        return None
    if not re.match(r"0\.1(\.|$)", skill.scope.spec_version):
        message = f"version {skill.scope.spec_version} is not known"
        notes.warn("unknown_version", [KEY, "spec_version"], message, "It is read as 0.1.")
    # A misspelled `validity` or `tenant` would lift that limit without a word.
    for at, block in ([KEY], skill.scope), ([KEY, "validity"], skill.scope.validity):
        for key in block.model_extra or {}:
            notes.warn("unknown_key", [*at, key], f"`{key}` has no effect", "Check its spelling.")
    return skill


def _flat(data: dict[str, Any], prefix: str = "") -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value in data.items():
        if isinstance(value, dict):
            found |= _flat(value, f"{prefix}{key}.")
        elif value is not None:
            found[prefix + key] = as_text(value)
    return found


def _quoted(text: str) -> str:
    """The reference reader of skills ends the frontmatter at any `---`, even inside a value."""
    spelled = json.dumps(text, ensure_ascii=not text.isprintable())
    return spelled.replace("---", "-\\x2d-")
