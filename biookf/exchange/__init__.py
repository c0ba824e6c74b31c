"""Other formats, in and out. Writers return the bytes of files; readers return rows of claims."""
