"""Tell a thing's type from the shape of its name, where no lexicon has it."""

import re
from collections.abc import Iterator

from biookf.evidence.layout import Span

# The stems that the WHO gives to the names of drugs, where ordinary words do not share them.
_DRUG = r"""[a-z]{2,}(?:mab|nib|ciclib|parib|lisib|zomib|coxib|statin|sartan|pril|olol|dipine
    |prazole|conazole|nidazole|tidine|m[iy]cin|cillin|cycline|floxacin|penem|[aeio]vir|vudine
    |platin|taxel|rubicin|t[ae]can|[ai]rabine|citabine|trexate|fosfamide|phosphamide|domide|limus
    |sporine?|caine|azepam|azolam|barbital|oxetine|triptyline|pramine|peridol|peridone|apine
    |triptan|setron|flurane|curonium|fentan[iy]l|profen|fenac|parin|xaban|gatran|grel|formin
    |gliptin|gliflozin|glutide|glitazone|thiazide|semide|fibrate|dronate|[aei]sone|solone
    |terol|afil|oquine|oxifen|rozole)"""
_DISORDER = r"""[a-z]{2,}(?:itis|opath(?:y|ies)|(?<!acad)a?emias?|penia|iasis|uria|algia|plegia
        |kinesias?|toxicit(?:y|ies)|(?:blast|theli|cyt|ha?emat)omas?|cytosis)
    |[a-z]*(?:(?:carcin|sarc|lymph|myel|melan|aden|gli)omas?|(?:fibr|scler|thromb|sten|cirrh|acid
        |myc|tubercul|osteopor|psych|nephr|steat)osis)
    |diabetes(?:\smellitus)?|hyp(?:er|o)tension|obesity|sepsis|asthma|pneumonia|stroke|dementia
    |malaria"""
# These name a disease only with the words before them.
_DISEASE_HEAD = r"""(?:cancer|disease|syndrome|disorder|infection|failure|injury|infarction|tumou?r
    |insufficiency|fibrillation|embolism|fever)s?"""
_QUALIFIER = r"""(?:acute|chronic|multiple|type\s[12]|[a-z]+['’]s|squamous|cell|breast|lung|liver
    |kidney|heart|prostate|colon|skin|brain|bowel|bladder|artery|coronary|pulmonary|respiratory
    |urinary\stract|ovarian|myeloid|rheumatoid|ulcerative|autoimmune|inflammatory|[BT]-cell
    |non-small(?:-cell)?|[a-z]*(?:renal|rectal|cardial|atrial|cervical|cerebral|intestinal|phageal
        |thelial|stitial|fungal|viral|bacterial|vascular|cellular|hepatic|gastric|creatic|cardiac
        |metabolic|diabetic|cytic|blastic|ischa?emic|nephrotic|ha?emolytic|peripheral))"""
_CYTOKINE = r"(?-i:IL-?\d{1,2}[αβA-F]?|(?:TNF|IFN|TGF)-?[αβγ]\d?)"
_SYMPTOM = r"nausea|vomiting|diarrho?ea|constipation|fatigue|headache|rash|alopecia|dizziness|fever"
_CELL = r"""(?:macrophage|neutrophil|fibroblast|(?:mono|lympho|hepato|adipo|astro|cardiomyo)cyte
    |(?-i:[BT]|NK)\scell)s"""
_EXPOSURE = r"(?:(?:cigarette|tobacco)\s)?smoking|air\spollution|alcohol\s(?:consumption|intake)"
_SHAPED = re.compile(
    rf"""(?<![^\W_])(?:(?P<Molecule>{_DRUG}|{_CYTOKINE})
    |(?P<Disease>(?:{_QUALIFIER}\s){{0,4}}(?:{_DISORDER})|(?:{_QUALIFIER}\s){{1,4}}{_DISEASE_HEAD})
    |(?P<Phenotype>{_SYMPTOM})|(?P<CellType>{_CELL})|(?P<Exposure>{_EXPOSURE})
    |(?P<Variant>rs\d{{3,}}))(?![^\W_])""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADS = {
    "Disease": rf"{_DISEASE_HEAD}|{_DISORDER}|deficiency|\w+disease|disease\s\d+",
    "Organism": r"\w*virus(?:es)?(?:\s\w{1,2})?|bacteri(?:um|a)",
    "CellType": r"cells?|[a-z]+(?:cyte|phage|blast|phil)s?|neurons?",
    "MolecularClass": r"inhibitors?|agonists?|antagonists?|blockers?|drugs|agents|receptors|acids",
    "BiomedicalMeasure": r"index|score|pressure|filtration\srate|count|survival|circumference",
    "MethodOrProcedure": r"\w*therapy|\w+(?:ectomy|plasty|scopy|graphy)|surgery|transplantation"
    r"|\w*dialysis|ventilation|imaging|assay",
    "Molecule": rf"""{_DRUG}|(?:protein|receptor|kinase|interleukin|interferon
        |(?:growth|necrosis|nuclear|stimulating)\sfactor
        |[a-z]{{4,}}(?<!dise)(?<!cre)(?<!rele)(?<!datab)ase)(?:[\s-]\w{{1,5}})?
        |acid|oxide|hormone|peptide|\w*saccharide|\w*cholesterol|lipoprotein|\w*globulin|\w*toxin""",
    "BiologicalPathway": r"pathway|signall?ing|transition|apoptosis|autophagy",
}
_HEAD = {
    kind: re.compile(rf"(?<![^\W_])(?:{head})\Z", re.IGNORECASE | re.VERBOSE)
    for kind, head in _HEADS.items()
}


def shaped(text: str) -> Iterator[tuple[Span, str]]:
    """The names of drugs, diseases and the like that their spelling gives away, with the type."""
    return ((match.span(), match.lastgroup or "") for match in _SHAPED.finditer(text))


def type_of(name: str) -> str:
    """The type that the last words of a name give, like `kinase` or `syndrome`; else nothing."""
    return next((kind for kind, head in _HEAD.items() if head.search(name)), "")
