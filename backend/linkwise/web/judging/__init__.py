"""The judging server: an app of its own, since it is the only one that stores documents."""
