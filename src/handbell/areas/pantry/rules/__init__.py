"""The pantry's judgement, as pure functions of plain values."""
