"""Pages for coordinators and for guests."""
