"""Pools of links, and what people think of them. See docs/evaluating.md."""
