"""Errors of form: what makes a document no valid concept."""

from collections.abc import Iterator

from biookf.lint.rules import RULES, Problem, Rule, declare, page_rule
from biookf.model import vocabulary as vocab
from biookf.model.concept import Concept
from biookf.model.findings import Severity
from biookf.model.records import as_text

ERROR = Severity.ERROR
PARSE = declare(
    "parse",
    ERROR,
    "A document cannot be read as a concept, so none of its claims are seen.",
    "Mend the YAML frontmatter; it needs at least `type` and `identifier`.",
)
declare(
    "type.invalid",
    ERROR,
    "A node's type is none of the 28.",
    "Choose a type from `bokf predicates`, and keep the finer word as `subtype`.",
)
declare(
    "predicate.invalid",
    ERROR,
    "An edge's predicate is none of the 35.",
    "Choose a predicate from `bokf predicates`, and keep the finer word as the edge's `subtype`.",
)
declare(
    "edge.not_negatable",
    ERROR,
    "An edge is negated, but its predicate has no `not_` form.",
    "Use a predicate that can be negated, such as `not_associated_with`, or drop the edge.",
)
declare(
    "edge.missing_primary_source",
    ERROR,
    "An edge does not say which source makes the claim.",
    "Set `primary_source` to the identifier of a source node.",
)
for _key in ("knowledge_level", "agent_type"):
    _remedy = f"Set `{_key}` to one of {', '.join(vocab.ENUMS[_key])}."
    declare(f"edge.missing_{_key}", ERROR, f"An edge has no `{_key}`.", _remedy)
    declare(f"edge.invalid_{_key}", ERROR, f"An edge's `{_key}` is not an allowed value.", _remedy)


@page_rule("edge.malformed", ERROR, "Give the entry one `predicate` and one `object`.")
def edge_malformed(concept: Concept) -> Iterator[Problem]:
    """An entry among the edges cannot be read as an edge, so its claim is not seen."""
    for line, reason in concept.malformed:
        yield Problem(f"an edge cannot be read: {reason}", line)


def schema_problems(concept: Concept) -> Iterator[tuple[Rule, Problem]]:
    from biookf.model.schema import breaches

    for edge, key, value in breaches(concept.node):
        rule, message, hint = describe_breach(key, as_text(value))
        if edge is None:
            line = concept.key_line(key)
        else:
            line, message = concept.line_of(edge, key), f"{edge}: {message}"
        yield rule, Problem(message, line, hint)


def describe_breach(key: str, value: str) -> tuple[Rule, str, str]:
    """The rule that a missing or wrong value breaks, a message, and the best remedy."""
    if key == "predicate" and vocab.positive(value) in vocab.POSITIVE:
        rule = RULES["edge.not_negatable"]
        return rule, f"`{vocab.positive(value)}` cannot be negated", rule.remedy
    if key in ("type", "predicate"):
        rule = RULES[f"{key}.invalid"]
    else:
        rule = RULES[f"edge.{'invalid' if value else 'missing'}_{key}"]
    if not value:
        return rule, f"`{key}` is missing", rule.remedy
    choices = {"type": [*vocab.TYPES], "predicate": [*vocab.PREDICATES], **vocab.ENUMS}[key]
    likely = vocab.suggest(value, choices, cutoff=0.8)
    return (
        rule,
        f"`{value}` is no valid {key}",
        f"Did you mean `{likely}`?" if likely else rule.remedy,
    )
