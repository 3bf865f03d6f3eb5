"""What the public sees first: the landing page, its look, its language, and the wording of messages."""
