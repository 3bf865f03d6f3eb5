"""What the front desk offers the office."""

from dataclasses import replace

from handbell.areas.desk.events.area import area as events

area = replace(events, label="Front desk", menu=[("Front desk", "events")])
