"""Whether the words of a source deny what an edge asserts, or assert what it denies.

A warning that is often wrong gets ignored, so each rule keeps silent where it cannot tell.
"""
