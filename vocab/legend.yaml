# How graphs are drawn. Each type names its family and colour in types.yaml.
families:
  genomic: Genomic
  molecular: Molecular & process
  anatomy: Anatomy & organism
  clinical: Clinical
  exposome: Exposome
  physical: Physical
  provenance: Provenance & context
external: "#B6BBC4"
unknown: "#D14B4B"
