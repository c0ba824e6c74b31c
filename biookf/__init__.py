"""BioOKF: biomedical knowledge bases whose claims are checked against their sources."""
