"""What the front desk offers the office."""

from handbell.core.registry import Area

area = Area(name="desk", label="Front desk")
