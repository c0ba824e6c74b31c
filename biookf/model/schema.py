"""What a valid concept is, as pydantic models. Importing this is slow; reading does not."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError
from typing_extensions import TypedDict

from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, Node

if TYPE_CHECKING:
    TypeName = str
    PredicateName = str
    KnowledgeLevel = str
    AgentType = str
else:
    TypeName = Literal[*vocab.TYPES]
    PredicateName = Literal[*vocab.PREDICATES]
    KnowledgeLevel = Literal[*vocab.ENUMS["knowledge_level"]]
    AgentType = Literal[*vocab.ENUMS["agent_type"]]


class EdgeSchema(TypedDict):
    predicate: PredicateName
    knowledge_level: KnowledgeLevel
    agent_type: AgentType
    primary_source: Annotated[str, Field(min_length=1)]


class ConceptSchema(BaseModel):
    type: TypeName
    edges: list[EdgeSchema]


class Breach(NamedTuple):
    """A key of the node, or of one of its edges, that is absent or has a value it may not have."""

    edge: Edge | None
    key: str
    value: object


def breaches(node: Node) -> Iterator[Breach]:
    edges = [
        {**edge.data, "predicate": edge.predicate, "primary_source": edge.source}
        for edge in node.edges
    ]
    try:
        ConceptSchema.model_validate({"type": node.type, "edges": edges})
    except ValidationError as invalid:
        for error in invalid.errors():
            place = error["loc"]
            edge = node.edges[int(place[1])] if len(place) > 1 else None
            yield Breach(
                edge, str(place[-1]), None if error["type"] == "missing" else error["input"]
            )
