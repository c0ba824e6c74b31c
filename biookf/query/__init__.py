"""Search, and questions about the graph."""
