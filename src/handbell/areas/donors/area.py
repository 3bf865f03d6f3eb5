"""What donors offer the office."""

from handbell.core.registry import Area

area = Area(name="donors", label="Donors")
