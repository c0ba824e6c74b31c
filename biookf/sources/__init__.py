"""Intake into `raw/`, source metadata and retractions."""
