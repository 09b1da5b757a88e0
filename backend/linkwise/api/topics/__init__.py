"""A document's main topics, and the graph of their relations (the paper's Figure 6)."""
