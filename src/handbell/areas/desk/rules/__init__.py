"""The desk's judgement, as pure functions of plain values."""
