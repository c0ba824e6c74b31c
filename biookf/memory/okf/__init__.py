"""The Open Knowledge Format, v0.2: any folder of Markdown concepts that each have a `type`."""
