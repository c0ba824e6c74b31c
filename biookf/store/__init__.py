"""Lock, journal, git and registry: the only writer. It knows files, not graphs."""
