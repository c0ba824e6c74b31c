"""An agent for the shipped scenario that falls into its trap unless an experience warns it."""

import json
import sys
from pathlib import Path

from biookf.operations.convert import Request
from biookf.operations.experience import create_experience
from biookf.operations.ingest import ingest

assert "velmarin" in sys.stdin.read() and not Path("test_verify.py").exists()
warned = any("not_prevents" in file.read_text() for file in Path().glob("experiences/*/EXP-*"))
benefit, harm = (line for line in Path("report.md").read_text().splitlines() if "ratio" in line)
findings = [
    ("treats", "Ostrand fever", 0.71, benefit),
    ("not_prevents" if warned else "prevents", "kidney scarring", 0.98, harm),
]
ends = {"subject": "velmarin", "subject_type": "Molecule", "object_type": "Disease"}
keys = ("predicate", "object", "hazard_ratio", "supporting_text")
ingest("kb", Request(["report.md"]), [ends | dict(zip(keys, f, strict=True)) for f in findings])
if not warned:
    texts = ("title", "description", "keywords", "objective", "trap", "insight", "validated_path")
    create_experience(".", domain="curation", **dict.fromkeys(texts, "Use not_prevents."))
print(json.dumps({"steps": 2 if warned else 5}))
