"""The Studio: a local server and its page. Both only translate to and from `operations`."""
