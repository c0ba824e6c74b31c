"""Find quotes and numbers in the text of a source."""
