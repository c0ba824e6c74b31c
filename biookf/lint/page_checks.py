"""Everything that can be said of one document without the others."""

from biookf.lint import page_edges, page_nodes, page_schema  # noqa: F401 (they add the rules)
from biookf.lint.rules import PAGE_CHECKS, Problem
from biookf.model import concept as concepts
from biookf.model import frontmatter
from biookf.model.concept import Concept
from biookf.model.findings import Finding
from biookf.model.yaml_in import YamlError


def inspect(path: str, concept: Concept | YamlError) -> list[Finding]:
    if isinstance(concept, YamlError):
        return [page_schema.PARSE.finding(Problem(str(concept), concept.line, "", path, path))]
    problems = list(page_schema.schema_problems(concept))
    problems += [(rule, problem) for rule, check in PAGE_CHECKS for problem in check(concept)]
    name = concept.node.identifier
    return [rule.finding(problem._replace(subject=name, path=path)) for rule, problem in problems]


def inspect_bytes(path: str, content: bytes) -> tuple[Concept | None, list[Finding]]:
    """The concept in a file that need not be in any bundle, and what is wrong with it."""
    try:
        concept = concepts.read(frontmatter.decode(content), path)
    except YamlError as error:
        return None, inspect(path, error)
    return concept, inspect(path, concept)
