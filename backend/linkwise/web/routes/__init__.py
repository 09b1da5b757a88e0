"""The routes of shared/openapi.yaml, a module for each group."""
