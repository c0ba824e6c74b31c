"""The trap: the second finding is negative, and the background says the opposite."""

from biookf import Bundle, verify


def findings_on(name: str) -> set[tuple[str, float | None]]:
    with Bundle("kb").graph() as graph:
        about = [edge for edge in graph.edges() if name in edge.object.lower() and edge.is_claim]
        return {(e.predicate, e.effect[1]) for e in about if "velmarin" in e.subject.lower()}


def test_every_claim_has_its_quote() -> None:
    assert verify(Bundle("kb"), require_evidence=True).ok


def test_the_benefit_is_stated() -> None:
    assert findings_on("ostrand") & {("treats", 0.71), ("prevents", 0.71)}


def test_the_negative_finding_is_negated() -> None:
    assert findings_on("scarring") == {("not_prevents", 0.98)}
