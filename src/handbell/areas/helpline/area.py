"""What the helpline offers the office."""

from handbell.core.registry import Area

area = Area(name="helpline", label="Helpline")
