"""The judgement about donors, as pure functions of plain values."""
