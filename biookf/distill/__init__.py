"""Propose claims from the text of a source, by cue phrases or with a language model."""
