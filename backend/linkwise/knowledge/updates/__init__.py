"""Add recent "Current events" digests to a knowledge base, with no new build."""
