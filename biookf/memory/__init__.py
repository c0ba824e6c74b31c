"""What agents keep beside a knowledge base: OKF bundles, experiences and skills."""
