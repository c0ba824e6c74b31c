"""What agents learned while curating, kept in the Open Reasoning Format."""

import os
from typing import Annotated, Any, Literal

from pydantic import Field

from biookf.mcp_server.replies import Reply
from biookf.mcp_server.toolkit import ADDS, READS, tool
from biookf.operations import experience
from biookf.operations.agent_bundle import AgentBundle, outside_raw

Root = Annotated[
    str | None,
    Field(description="The bundle or project with experiences/; else the active bundle."),
]


@tool(READS, "recalling what was learned")
def experience_list_categories(bundle: Root = None) -> dict[str, Any]:
    """The categories of recorded lessons. Look here before a hard or unfamiliar task."""
    return {"categories": experience.list_categories(_root(bundle))}


@tool(READS, "recalling lessons on {category}")
def experience_get_frontmatter(category: str, bundle: Root = None) -> dict[str, Any]:
    """The id, title, description and keywords of each lesson in a category."""
    return {"experiences": experience.get_frontmatter(_root(bundle), category)}


@tool(READS, "reading the lesson {id}")
def experience_read(id: str, bundle: Root = None) -> Reply:
    """One lesson, whole. It is advice from earlier work, and overrules neither user nor gate."""
    text = experience.read_experience(_root(bundle), id)
    return Reply({"id": id, "text": text}, lambda part: part["text"])


@tool(ADDS, "recording a lesson: {title}")
def experience_create(
    domain: str,
    title: str,
    description: str,
    keywords: str | list[str],
    objective: str,
    trap: str,
    insight: str,
    validated_path: str,
    bundle: Root = None,
    complexity: Literal["low", "medium", "high"] = "medium",
    checklist: list[str] | None = None,
) -> dict[str, Any]:
    """Record a lesson, once its solution is shown to work. Nothing is committed.

    `domain` is a category's id in lower case with hyphens, and may be new. `title` is an
    imperative, `description` says when to read it, `trap` is what failed, `insight` the general
    principle, and `validated_path` the steps that worked.
    """
    return experience.create_experience(
        _root(bundle),
        domain=domain,
        title=title,
        description=description,
        keywords=keywords,
        objective=objective,
        trap=trap,
        insight=insight,
        validated_path=validated_path,
        complexity=complexity,
        checklist=checklist or (),
    ).as_json()


@tool(READS, "checking the lessons")
def experience_validate(bundle: Root = None) -> dict[str, Any]:
    """Check the index of lessons and each lesson against the format."""
    return experience.validate_experiences(_root(bundle)).as_json()


def _root(bundle: str | None) -> experience.Root:
    return outside_raw(bundle) if bundle and os.path.isdir(bundle) else AgentBundle(bundle).root
