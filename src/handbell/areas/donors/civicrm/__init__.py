"""Pulling gifts from CiviCRM."""
