# The labels of PubTator files: those of BC5CDR, of BioRED and of PubTator 3.

# A mention's node type, and the prefix of an id that has none.
types:
  Chemical: [Molecule, MESH]
  ChemicalEntity: [Molecule, MESH]
  Disease: [Disease, MESH]
  DiseaseOrPhenotypicFeature: [Disease, MESH]
  Gene: [Gene, NCBIGene]
  GeneOrGeneProduct: [Gene, NCBIGene]
  Species: [Organism, NCBITaxon]
  OrganismTaxon: [Organism, NCBITaxon]
  CellLine: [CellType, CELLOSAURUS]
  SequenceVariant: [Variant]
  Variant: [Variant]
  Mutation: [Variant]
  DNAMutation: [Variant]
  ProteinMutation: [Variant]
  SNP: [Variant]

# In lower case.
relations:
  cid: {predicate: causes, subtype: chemical_induced_disease}
  cause: {predicate: causes}
  treat: {predicate: treats}
  prevent: {predicate: prevents}
  associate: {predicate: associated_with}
  association: {predicate: associated_with}
  positive_correlate: {predicate: associated_with, direction: increased}
  positive_correlation: {predicate: associated_with, direction: increased}
  stimulate: {predicate: associated_with, direction: increased}
  negative_correlate: {predicate: associated_with, direction: decreased}
  negative_correlation: {predicate: associated_with, direction: decreased}
  inhibit: {predicate: associated_with, direction: decreased}
  interact: {predicate: interacts_with}
  bind: {predicate: interacts_with, subtype: binding}
  drug_interact: {predicate: interacts_with, subtype: drug_interaction}
  drug_interaction: {predicate: interacts_with, subtype: drug_interaction}
