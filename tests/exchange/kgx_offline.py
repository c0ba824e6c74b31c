"""Run `kgx` without the network, against the Biolink Model of the package `biolink-model`.

Importing kgx downloads a model and three contexts, so they are put in place first.
"""

import json
from importlib.resources import files

import bmt
import kgx.config
from linkml_runtime import SchemaView

PACKAGE = files("biolink_model")


def with_installed_model(toolkit, *_, **__):
    toolkit.view, toolkit.pmap = SchemaView(str(PACKAGE / "schema/biolink_model.yaml")), {}


if __name__ == "__main__":
    bmt.Toolkit.__init__ = with_installed_model
    prefixes = json.loads((PACKAGE / "prefixmaps/biolink-model-prefix-map.json").read_text())
    kgx.config.jsonld_context_map.update(biolink=prefixes, monarch_context={}, obo_context={})
    from kgx.cli import cli

    cli()
