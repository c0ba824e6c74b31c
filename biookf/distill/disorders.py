"""What a disorder's name tells about it, wherever it stands."""

import re
from functools import lru_cache

from biookf.distill import wordings
from biookf.evidence.cues import any_of

#: As a whole name, these say too little to be a finding.
VAGUE = any_of(
    r"""toxicit\w+|toxic|deaths?|overdose|poisoning|necrosis|tumou?rs?|cancer|pain|infection
    |inflammation"""
)
GENERAL = re.compile("toxic|damage|injur|dysfunction|disorder|disease|impair|abnormal", re.I)
#: Drugs are given for these more often than they cause them.
OFTEN_TREATED = re.compile(
    r"""cancer|carcinoma|tumou?r|leuka?emia|lymphoma|infect|\bHIV|\bAIDS|parkinson['’]s|alzheimer
    |schizo|diabet|arthritis|asthma|tubercul|depress|epilep""",
    re.IGNORECASE | re.VERBOSE,
)
OFTEN_CAUSED = re.compile(
    r"""seizure|convuls|status\sepi|hypotens|bradycard|nausea|vomit|diarrh|\brash|penia|headache
    |dizz|catalep|kinesia|dyston|akathis|proteinuria|hepatitis|cholesta|torsade|\bQT|hallucin|delir
    |confus|edema|rhabdo|myopath|nephritis|cystitis|amnesia|hyperalg|acute\s(?:renal|kidney)
    |ha?emoly""",
    re.IGNORECASE | re.VERBOSE,
)
_HARMED = " ?(?:toxic|dis|dys|injur|damage|impair)"
# A name for a family of disorders, and what marks the names of its members.
_FAMILIES = [
    (re.compile(family, re.I), re.compile(member, re.I))
    for family, member in {
        r"(?:cardiac |ventricular )?(?:ar|dys)rhythmia": "fibrill|cardia$|torsade|arrest|block|QT",
        rf"(?:cardi\w+|heart|myocardial){_HARMED}": "cardi|heart|fibrill|torsade|angina|QT",
        rf"nephropath|(?:nephro|renal|kidney){_HARMED}": "renal|kidney|nephr|uria|glomer",
        rf"(?:hepat\w+|liver){_HARMED}": "hepat|liver|cholesta|jaundice",
        r"neurotox|neurolog": r"neur|seiz|convul|enceph|epilep|confus|\bcoma|ataxia",
        r"stroke": "cerebr|cranial|subarach",
        r"hypersens|allerg": "edema|anaphyl|rash|urtic|dermat",
        r"tumou?r|cancer|carcinogen": r"[a-z]{3}oma\b|cancer|leuka?emia",
        r"myelosupp|(?:bone )?marrow": "penia|ana?emia",
        r"extrapyr|movement dis": "kinesia|dystonia|parkins|akath",
    }.items()
]


@lru_cache(maxsize=1 << 16)
def includes(broad: str, narrow: str) -> bool:
    """As "anemia" includes "hemolytic anemia", and "arrhythmia" "atrial fibrillation"."""
    return _words(broad) < _words(narrow) or any(
        family.match(broad) and member.search(narrow) and not family.match(narrow)
        for family, member in _FAMILIES
    )


def _words(name: str) -> set[str]:
    return set(map(wordings.key, wordings.WORD.findall(name)))
