"""Questions from the public: answering them from records, or passing them to a person."""
