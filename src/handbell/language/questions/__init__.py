"""Reading a question from the public: its language, its topic, and the saved answer that fits it."""
