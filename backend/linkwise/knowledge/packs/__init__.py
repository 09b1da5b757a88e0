"""A knowledge base and its model as one small file. See docs/formats.md."""
