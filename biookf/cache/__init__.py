"""Indexes derived from the files, under `.bokf/`. All of it can be deleted and rebuilt."""
