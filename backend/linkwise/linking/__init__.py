"""Milne and Witten's method, on numbers. Start at `pipeline.score`, whose steps are the modules."""
