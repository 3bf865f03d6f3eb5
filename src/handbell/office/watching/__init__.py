"""Knowing that Handbell is well: the doctor, the heartbeat, and telemetry."""
