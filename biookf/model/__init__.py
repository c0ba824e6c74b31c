"""Records, frontmatter in and out, and the vocabulary."""
