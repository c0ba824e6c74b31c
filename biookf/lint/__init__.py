"""The rules. `page_*` see one document and are cached with it; the others see the bundle."""
