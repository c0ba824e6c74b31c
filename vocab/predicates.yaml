# The 24 positive predicates; each `negatable` one also exists as not_<name>, which makes 35.
# No `subjects` or `objects` means any type. These are typical uses, so a breach is never an error:
# it is a warning where `firm_range` is set, and otherwise a remark.
is_a: {same_type: true}
part_of:
  subjects: [Anatomy, Molecule, Variant, SequenceFeature, BiologicalPathway]
member_of:
  subjects: [Molecule, Gene]
  objects: [MolecularClass, BiologicalPathway]
derives_from:
  subjects: [CellType, Device, Molecule, Dataset, MaterialSample, Structure, Food, Population]
  objects: [Organism, Anatomy, Study, Molecule]
located_in:
  subjects: [Disease, BiologicalPathway, Molecule, CellType, Variant, SequenceFeature]
  objects: [Anatomy, Organism, Gene, SequenceFeature, GeographicLocation]
expressed_in:
  negatable: true
  directed: true
  subjects: [Gene, Molecule]
  objects: [Anatomy, CellType]
encodes:
  firm_range: true
  subjects: [Gene]
  objects: [Molecule]
interacts_with:
  negatable: true
  symmetric: true
  subjects: [Molecule, Gene, Organism]
  objects: [Molecule, Gene, Organism]
binds:
  negatable: true
  subjects: [Molecule]
  objects: [Molecule, Gene, Variant, SequenceFeature]
regulates:
  negatable: true
  directed: true
  subjects: [Molecule, Gene, Variant, SequenceFeature]
  objects: [Molecule, Gene, BiologicalPathway, BiologicalFunction]
catalyzes:
  subjects: [Molecule]
  objects: [BiologicalPathway, BiologicalFunction]
converts_to:
  subjects: [Molecule]
  objects: [Molecule]
participates_in:
  subjects: [Gene, Molecule, Organism]
  objects: [BiologicalPathway, BiologicalFunction]
causes:
  negatable: true
  objects: [Disease, Phenotype, BiologicalPathway]
predisposes_to:
  negatable: true
  subjects: [Variant, Gene, Molecule, Exposure, SocialFactor, Food, Disease, BiomedicalMeasure, Phenotype, Organism]
  objects: [Disease, Phenotype, BiomedicalMeasure]
treats:
  negatable: true
  firm_range: true
  subjects: [Molecule, MethodOrProcedure, Device]
  objects: [Disease, Phenotype]
prevents:
  negatable: true
  firm_range: true
  subjects: [Variant, Gene, Molecule, Exposure, SocialFactor, Food, Disease, BiomedicalMeasure, Phenotype, Organism, MethodOrProcedure]
  objects: [Disease, Phenotype]
contraindicated_in:
  subjects: [Molecule, MethodOrProcedure, Device]
  objects: [Disease, Phenotype, Organism]
affects_response_to:
  negatable: true
  subjects: [Gene, Variant, BiomedicalMeasure]
  objects: [Molecule]
has_phenotype:
  negatable: true
  firm_range: true
  subjects: [Disease, Organism, Variant]
  objects: [Phenotype]
measures:
  subjects: [MethodOrProcedure, BiomedicalMeasure, Molecule]
  objects: [Disease, Phenotype, Molecule]
associated_with: {negatable: true, symmetric: true}
reported_in:
  firm_range: true
  objects: [Publication, Study, Dataset, Agent]
used_to_study:
  firm_range: true
  subjects: [MethodOrProcedure, Study, Dataset, Device, Organism, CellType, MaterialSample]
  objects: [Disease, Phenotype, BiologicalPathway, BiologicalFunction, Gene, Variant, Molecule]
