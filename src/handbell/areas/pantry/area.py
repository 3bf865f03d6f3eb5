"""What the pantry offers the office."""

from handbell.core.registry import Area

area = Area(name="pantry", label="Pantry")
