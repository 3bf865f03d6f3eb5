from datetime import datetime


def stock_changed(now: datetime) -> None:
    """Called under the write lock whenever what may be offered to partners has changed."""
