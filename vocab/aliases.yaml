# Old spellings. They are read and never written.

# An old type that has since been split goes by the words of the node's subtype, else to the first.
types:
  SDOH: {SocialFactor: []}
  SDoH: {SocialFactor: []}
  ClinicalMeasure: {BiomedicalMeasure: []}
  Procedure: {MethodOrProcedure: []}
  Method: {MethodOrProcedure: []}
  GenomicFeature:
    Variant: [variant, snp, snv, mutation, indel, cnv, allele]
    SequenceFeature: [enhancer, promoter, utr, silencer, insulator, exon, intron, region, regulatory, site, tfbs, island, element, feature]
  Process: &process
    BiologicalPathway: []
    BiologicalFunction: [function, activity]
  BiologicalProcess: *process
  ExposureOrFactor:
    Exposure: []
    SocialFactor: [social, sdoh, socioeconomic, income, housing, education]
    Food: [food]
    Population: [population, ancestry, cohort, demographic]
    GeographicLocation: [geographic, geography, location, place, country, region]

predicates:
  produces: catalyzes

# These state their claim from the object's side.
inverses:
  encoded_by: encodes
  caused_by: causes
  treated_by: treats
