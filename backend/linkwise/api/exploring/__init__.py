"""Look into the knowledge base itself: phrases, topics, and how two relate."""
