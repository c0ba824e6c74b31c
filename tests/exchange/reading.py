"""Look at a bundle, or at what was made of one."""


def claims_of(bundle):
    with bundle.graph() as graph:
        found = (edge for edge in graph.edges() if edge.is_claim)
        return {(str(e), e.id): {**e.data, "supporting_text": e.quotes} for e in found}


def nodes_of(bundle):
    keys = ("type", "subtype", "description", "synonyms", "xref", "in_taxon", "tags", "extra")
    with bundle.graph() as graph:
        return {node.identifier: {k: getattr(node, k) for k in keys} for node in graph.nodes()}


def left_out(run):
    return {entry["what"]: entry["count"] for entry in run.json["left_out"]}
