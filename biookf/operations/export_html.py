"""A bundle as one HTML file that needs no server. It holds the quotes, but not the papers."""

from pathlib import Path

from biookf.exchange import html
from biookf.operations import claim_views, node_views
from biookf.operations.bundle import Bundle
from biookf.operations.drawing import drawing, legend
from biookf.operations.overview import log_text
from biookf.operations.verify import lint
from biookf.store.files import write_atomically


def export_html(bundle: Bundle, out: Path, name: str | None = None) -> None:
    """Write the graph, search, panels, contradictions, findings and log to `out`."""
    write_atomically(out, snapshot(bundle, name))


def snapshot(bundle: Bundle, name: str | None = None) -> str:
    with bundle.steady_graph() as graph:
        drawn = drawing(bundle, whole=True)
        drawn["name"] = name or drawn["name"]
        data = {
            "legend": legend(),
            "drawing": drawn,
            "pages": [node_views.page(graph, node) for node in graph.nodes()],
            "edges": claim_views.views(graph, graph.edges()),
            "disputes": claim_views.disputes(bundle),
            "lint": lint(bundle).as_json(),
            "log": log_text(bundle),
        }
    return html.page("snapshot", drawn["name"], data)


def export_okf_html(folder: Path, out: Path) -> None:
    """Write the viewer of a plain OKF bundle to `out`."""
    from biookf.operations.okf import view_data

    data = view_data(folder)
    write_atomically(out, html.page("okf", data["name"], {"bundle": data, "live": False}))
