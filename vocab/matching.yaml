# What a merge knows about names.

# NCBI Taxonomy ids of the usual species, and what people write for them.
taxa:
  "9606": [Homo sapiens, human]
  "10090": [Mus musculus, mouse, mice, murine]
  "10116": [Rattus norvegicus, rat]
  "7955": [Danio rerio, zebrafish]
  "7227": [Drosophila melanogaster, fruit fly]
  "6239": [Caenorhabditis elegans]
  "4932": [Saccharomyces cerevisiae, yeast]
  "3702": [Arabidopsis thaliana]
  "562": [Escherichia coli]
  "9823": [Sus scrofa, pig, porcine]
  "9913": [Bos taurus, cattle, cow, bovine]
  "9615": [Canis lupus familiaris, dog, canine]
  "9031": [Gallus gallus, chicken]
  "9544": [Macaca mulatta, rhesus macaque]
  "9986": [Oryctolagus cuniculus, rabbit]

# Two names that take different words from one of these rows name different things.
opposites:
  - [acute, chronic]
  - [left, right]
  - [upper, lower]
  - [high, low]
  - [small, large]
  - [positive, negative]
  - [primary, secondary]
  - [benign, malignant]
  - [male, female]
  - [anterior, posterior]
  - [systolic, diastolic]
  - [atrial, ventricular]
  - [arterial, venous]
  - [increased, decreased]
  - [agonist, antagonist]
  - [dominant, recessive]
  - [protein, mrna, transcript]
  - [cis, trans]
  - [alpha, beta, gamma, delta, epsilon, zeta, eta, theta, kappa, lambda, mu, sigma, omega]
opposite_prefixes:
  - [hypo, hyper]
  - [brady, tachy]
  - [micro, macro]
  - [intra, extra]
  - [pre, post]

# A facet that only repeats the type: `IL6 (gene)` is `IL6`, while `IL6 (mouse)` may not be.
plain_facets: [protein, drug, chemical, compound, metabolite, pathway, process, method, procedure, measure, class, paper]

# Words that say what kind of thing a name is. Sharing one makes two names only a little alike.
general_words: [acid, activity, antibody, cancer, cell, complex, deficiency, disease, disorder, factor, infection, inhibitor, kinase, pathway, protein, receptor, resistance, response, signaling, study, syndrome, therapy, trial]
