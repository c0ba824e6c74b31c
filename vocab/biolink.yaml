# How our vocabulary meets the Biolink Model (4.4.3), for KGX.

# Each type's Biolink classes. The first is written; all are read, each as the first type that has it.
categories:
  Gene: [Gene, GeneOrGeneProduct]
  Molecule: [ChemicalEntity, SmallMolecule, MolecularEntity, MolecularMixture, ChemicalMixture, ComplexMolecularMixture, ChemicalSubstance, Drug, Protein, ProteinIsoform, Polypeptide, MacromolecularComplex, NucleicAcidEntity, Transcript, RNAProduct, NoncodingRNAProduct, MicroRNA, SiRNA, FoodAdditive]
  MolecularClass: [ChemicalEntity, GeneFamily, ProteinFamily, ProteinDomain, ChemicalRole]
  Variant: [SequenceVariant, Snv, Haplotype, Genotype]
  SequenceFeature: [RegulatoryRegion, AccessibleDnaRegion, TranscriptionFactorBindingSite, Exon, CodingSequence, NucleicAcidSequenceMotif]
  Anatomy: [AnatomicalEntity, GrossAnatomicalStructure, CellularComponent, PathologicalAnatomicalStructure]
  CellType: [Cell, CellLine]
  Organism: [OrganismTaxon, Bacterium, Virus, CellularOrganism]
  BiologicalPathway: [BiologicalProcess, Pathway, PhysiologicalProcess, PathologicalProcess, Behavior, BiologicalProcessOrActivity]
  BiologicalFunction: [MolecularActivity]
  Disease: [Disease, DiseaseOrPhenotypicFeature]
  Phenotype: [PhenotypicFeature, BehavioralFeature, ClinicalFinding]
  BiomedicalMeasure: [ClinicalAttribute, ClinicalMeasurement]
  MethodOrProcedure: [Procedure, Treatment, ClinicalIntervention]
  Exposure: [ExposureEvent, EnvironmentalExposure, BehavioralExposure, ChemicalExposure]
  SocialFactor: [SocioeconomicAttribute, SocioeconomicExposure]
  Food: [Food]
  Device: [Device, DiagnosticAid]
  MaterialSample: [MaterialSample]
  Publication: [Publication, Article, JournalArticle, PreprintPublication, Book, BookChapter, Patent, WebPage, DrugLabel]
  Study: [Study, ClinicalTrial]
  Dataset: [Dataset]
  Agent: [Agent]
  Population: [PopulationOfIndividualOrganisms, StudyPopulation, Cohort]
  GeographicLocation: [GeographicLocation]
  Concept: [Attribute]
  Other: [NamedThing]
  Structure: [NamedThing]

# A narrower class for a node whose id has one of these prefixes.
category_by_prefix:
  Molecule: {UniProtKB: Protein, PR: Protein, RNACENTRAL: Transcript}
  CellType: {CLO: CellLine}
  BiologicalPathway: {REACT: Pathway, WIKIPATHWAYS: Pathway}

# The first is written. The others are narrower: they are read, and kept as the edge's subtype.
predicates:
  is_a: [subclass_of]
  part_of: [part_of, food_component_of, nutrient_of, is_active_ingredient_of, plasma_membrane_part_of]
  member_of: [member_of]
  derives_from: [derives_from, is_metabolite_of, develops_from]
  located_in: [located_in, occurs_in, active_in, disease_has_location, is_sequence_variant_of]
  expressed_in: [expressed_in]
  encodes: [has_gene_product]
  interacts_with: [interacts_with, physically_interacts_with, genetically_interacts_with, indirectly_physically_interacts_with, pharmacologically_interacts_with]
  binds: [directly_physically_interacts_with, binds]
  regulates: [affects, regulates]
  catalyzes: [catalyzes]
  converts_to: [derives_into, has_metabolite]
  participates_in: [participates_in, actively_involved_in, enables, capable_of, is_input_of, is_output_of, is_substrate_of]
  causes: [causes, has_side_effect]
  predisposes_to: [predisposes_to_condition, promotes_condition]
  treats: [treats]
  prevents: [preventative_for_condition]
  contraindicated_in: [contraindicated_in]
  affects_response_to: [associated_with_response_to, associated_with_sensitivity_to, associated_with_resistance_to, affects_sensitivity_to, increases_sensitivity_to, decreases_sensitivity_to]
  has_phenotype: [has_phenotype]
  associated_with: [associated_with, correlated_with, positively_correlated_with, negatively_correlated_with, coexpressed_with, genetically_associated_with, gene_associated_with_condition, associated_with_likelihood_of, associated_with_increased_likelihood_of, associated_with_decreased_likelihood_of, biomarker_for, contributes_to, has_adverse_event]

# Biolink has nothing for the others, which are written as this. Of all our predicates
# `associated_with` says least, so this one is read as that, and the import says so.
loosest: related_to

# Read with their ends swapped.
inverses:
  superclass_of: subclass_of
  has_part: part_of
  has_member: member_of
  location_of: located_in
  expresses: expressed_in
  gene_product_of: has_gene_product
  regulated_by: regulates
  has_catalyst: catalyzes
  has_participant: participates_in
  enabled_by: enables
  caused_by: causes
  condition_predisposed_by: predisposes_to_condition
  treated_by: treats
  has_preventative_intervention: preventative_for_condition
  has_contraindication: contraindicated_in
  phenotype_of: has_phenotype
  condition_associated_with_gene: gene_associated_with_condition
  has_biomarker: biomarker_for

# Our keys of an edge that have another name there. Any other qualifier KEY is KEY_qualifier.
properties:
  direction: object_direction_qualifier
  aspect: object_aspect_qualifier
  note: description
  confidence_score: has_confidence_score
  evidence_type: has_evidence_of_type
  aggregator_source: aggregator_knowledge_source
qualifiers:
  population: population_context_qualifier
  timepoint: temporal_context_qualifier
  age_group: stage_qualifier

# Biolink's values that are not ours, and our nearest.
values:
  direction: {upregulated: increased, downregulated: decreased}
  knowledge_level: {logical_entailment: knowledge_assertion, text_co_occurrence: statistical_association}
  agent_type: {manual_validation_of_automated_agent: manual_agent, image_processing_agent: automated_agent}

# The prefixes that `kgx validate` knows and that can be a node's id, best first, by the type that
# each suggests when a node has no category.
id_prefixes:
  Gene: [NCBIGene, HGNC, ENSEMBL, MGI, RGD, ZFIN, FB, WB, WormBase, SGD, PomBase, Xenbase, dictyBase]
  Molecule: [UniProtKB, PR, CHEBI, PUBCHEM.COMPOUND, CHEMBL.COMPOUND, DRUGBANK, UNII, RXCUI, RXNORM, HMDB, KEGG.COMPOUND, INCHIKEY, CAS, RNACENTRAL, mirbase, ComplexPortal]
  MolecularClass: [interpro, PFAM, MSigDB, HGNC.FAMILY]
  Variant: [DBSNP, CLINVAR, CAID]
  Disease: [MONDO, DOID, orphanet]
  Phenotype: [HP, MP, ZP, FYPO, WBPhenotype, XPO, UPHENO]
  Anatomy: [UBERON, FMA]
  CellType: [CL, CLO]
  Organism: [NCBITaxon]
  BiologicalPathway: [REACT, WIKIPATHWAYS, KEGG.PATHWAY, RHEA]
  BiomedicalMeasure: [LOINC]
  MethodOrProcedure: [MAXO, CPT]
  Exposure: [ECTO, ExO]
  Food: [FOODON]
  MaterialSample: [BIOSAMPLE]
  Publication: [PMID, PMC]
  Agent: [ORCID]
  Population: [HANCESTRO]
  Other: [GO, SO, EC, OBI, EFO, OMIM, KEGG, MESH, NCIT, UMLS, SNOMEDCT, MEDDRA, ICD10, ENVO, WIKIDATA]
