"""Link discovery for editors: from an article, and to it."""
