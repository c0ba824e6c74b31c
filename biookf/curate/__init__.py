"""Planners: each says how files should change, and writes nothing."""
