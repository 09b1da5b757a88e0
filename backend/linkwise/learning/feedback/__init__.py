"""A reader's "I know this" and "Wrong article": what is kept of them, and where."""
