# The 28 node types. `source: true` marks those that a claim may cite.
# `prefixes` are the usual xref prefixes; UMLS and MESH suit many types.
Gene: {family: genomic, color: "#6366A8", meaning: "A heritable locus, including RNA genes", prefixes: [HGNC, NCBIGene, ENSEMBL]}
Molecule: {family: molecular, color: "#2E8C84", meaning: "A single chemical entity, such as a protein, drug, metabolite, ion, complex or transcript", prefixes: [UniProtKB, CHEBI, PUBCHEM.COMPOUND, DRUGBANK, RXNORM, CHEMBL, RNACENTRAL]}
MolecularClass: {family: molecular, color: "#5FB0A8", meaning: "A group of molecules or genes, such as a drug class, protein family, domain or gene set", prefixes: [ATC, NCIT, INTERPRO, PFAM, MSIGDB]}
Variant: {family: genomic, color: "#8A86C4", meaning: "A difference from the reference sequence", prefixes: [DBSNP, CLINVAR, dbVar, HGVS]}
SequenceFeature: {family: genomic, color: "#AAA6DA", meaning: "A stretch of the reference sequence, such as an enhancer, promoter or UTR", prefixes: [SO, ENSEMBL]}
Structure: {family: genomic, color: "#7C8FC9", meaning: "3D coordinates, solved or predicted", prefixes: [PDB, AlphaFoldDB]}
Anatomy: {family: anatomy, color: "#3F9E6E", meaning: "An organ, tissue, body fluid or organelle", prefixes: [UBERON]}
CellType: {family: anatomy, color: "#62B889", meaning: "A cell type, cell state, cell line or organoid", prefixes: [CL, CLO]}
Organism: {family: anatomy, color: "#8FCBA6", meaning: "A taxon, strain, pathogen or community of microbes", prefixes: [NCBITaxon]}
BiologicalPathway: {family: molecular, color: "#4FA38C", meaning: "A process, from a reaction or pathway to a behaviour", prefixes: [GO, REACT, KEGG, WIKIPATHWAYS, RHEA]}
BiologicalFunction: {family: molecular, color: "#7CC3B0", meaning: "One elementary activity of a molecule", prefixes: [GO]}
Disease: {family: clinical, color: "#C45B6B", meaning: "A condition that is diagnosed", prefixes: [MONDO, DOID, OMIM, ICD10, MESH]}
Phenotype: {family: clinical, color: "#D98AA0", meaning: "Something observed, such as a sign, symptom, side effect or trait", prefixes: [HP, MP, MEDDRA, SYMP]}
BiomedicalMeasure: {family: clinical, color: "#D98C5A", meaning: "A test, score or readout that has a value", prefixes: [LOINC, NCIT, OBA, EFO]}
MethodOrProcedure: {family: clinical, color: "#C99750", meaning: "A clinical act, an assay, an algorithm or a program", prefixes: [SNOMEDCT, CPT, NCIT, OBI, EDAM]}
Exposure: {family: exposome, color: "#B79A52", meaning: "An exposure through behaviour, environment, work or diet", prefixes: [ECTO, ExO]}
SocialFactor: {family: exposome, color: "#C2A86A", meaning: "A social circumstance, such as income, housing or access to care"}
Food: {family: exposome, color: "#CBB87E", meaning: "A food, or a group of foods", prefixes: [FOODON, FooDB]}
Device: {family: physical, color: "#6E87A3", meaning: "An implant, instrument or kit"}
MaterialSample: {family: physical, color: "#92A6BC", meaning: "A specimen", prefixes: [BioSample]}
Publication: {family: provenance, color: "#6B7280", source: true, meaning: "A document of any kind, be it an article or a bench note", prefixes: [PMID, DOI, PMC]}
Study: {family: provenance, color: "#7A828E", source: true, meaning: "A single designed investigation", prefixes: [clinicaltrials]}
Dataset: {family: provenance, color: "#88909C", source: true, meaning: "A database or a file of data", prefixes: [infores]}
Agent: {family: provenance, color: "#5E6672", source: true, meaning: "A person, laboratory, organisation or software agent", prefixes: [ORCID, ROR, infores]}
Population: {family: provenance, color: "#7E8896", meaning: "A group of people", prefixes: [HANCESTRO]}
GeographicLocation: {family: provenance, color: "#94A0A0", meaning: "A place", prefixes: [GeoNames, GADM, ISO-3166]}
Concept: {family: provenance, color: "#9AA0A8", meaning: "A unit, a classification, or an idea that spans several types"}
Other: {family: provenance, color: "#AEB2B8", meaning: "Anything else; its `note` explains why no type fits"}
