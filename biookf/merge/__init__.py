"""Match the nodes of two bundles, and plan their union."""
