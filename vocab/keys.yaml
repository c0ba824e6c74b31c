# The keys of a node and of an edge, and the values that some of them take.
enums:
  knowledge_level: [knowledge_assertion, statistical_association, prediction, observation, not_provided]
  agent_type: [manual_agent, automated_agent, text_mining_agent, data_analysis_pipeline, computational_model, not_provided]
  direction: [increased, decreased, unspecified]
  aspect: [activity, abundance, expression, localization]

node: [type, identifier, subtype, description, synonyms, xref, in_taxon, note, tags, timestamp, raw_source, edges]

# Numbers that are checked against a claim's quotes. A metric's name is one too (`odds_ratio: 1.4`).
statistics: [effect_size, ci_lower, ci_upper, p_value, adjusted_p_value, standard_error, sample_size, sensitivity, specificity, auc, frequency]

# Effect metrics and the value that means "no effect" (null where there is none). Others may be used.
metrics:
  beta: 0
  odds_ratio: 1
  hazard_ratio: 1
  relative_risk: 1
  risk_ratio: 1
  rate_ratio: 1
  incidence_rate_ratio: 1
  log2_fold_change: 0
  correlation_r: 0
  IC50: null
  Ki: null
  Kd: null
  EC50: null
  MIC: null
  enrichment_score: null

qualifiers: [species_context, anatomical_context, cell_context, sex, age_group, timepoint, population]

# Words that say what an edge's statistics are about.
descriptors: [effect_metric, unit, clinical_phase, response_direction, onset, severity]

# The rest of an edge's keys.
edge: [predicate, object, primary_source, qualifiers, supporting_text, figure, subtype, note, publications, aggregator_source, evidence_type, confidence_score, model, review]

# Prefixes that belong to few types. One that is not listed here may stand on any node.
prefix_types:
  HGNC: [Gene, Molecule]
  NCBIGene: [Gene, Molecule]
  UniProtKB: [Molecule, Gene]
  CHEBI: [Molecule, MolecularClass, Exposure, Food]
  PUBCHEM.COMPOUND: [Molecule]
  DRUGBANK: [Molecule, MolecularClass]
  CHEMBL: [Molecule]
  DBSNP: [Variant]
  CLINVAR: [Variant]
  UBERON: [Anatomy, MaterialSample]
  CL: [CellType]
  CLO: [CellType]
  NCBITaxon: [Organism]
  MONDO: [Disease, Phenotype]
  DOID: [Disease, Phenotype]
  HP: [Phenotype, Disease, BiomedicalMeasure]
  MP: [Phenotype]
  LOINC: [BiomedicalMeasure, MethodOrProcedure]
  PMID: [Publication, Study, Dataset]
  PMC: [Publication, Study, Dataset]
  DOI: [Publication, Study, Dataset, MethodOrProcedure, Structure]
  ORCID: [Agent]

# The shape of the part after the colon, where it is well known.
prefix_patterns:
  HGNC: '\d+'
  NCBIGene: '\d+'
  NCBITaxon: '\d+'
  CHEBI: '\d+'
  DOID: '\d+'
  PMID: '\d+'
  MONDO: '\d{7}'
  HP: '\d{7}'
  GO: '\d{7}'
  CL: '\d{7}'
  UBERON: '\d{7}'
  DOI: '10\.\d{4,9}/.+'
