"""Find quotes and numbers in the text of a source."""

# Verdicts are cached under this string: raise it whenever one could change.
VERSION = "4"
