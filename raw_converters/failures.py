"""One kind of error for whatever goes wrong with a file."""

from collections.abc import Iterator
from contextlib import contextmanager

from raw_converters.document import ConversionError

ENCRYPTED = "it is encrypted. Open it and save a copy without the password."


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn any failure into a `ConversionError` that starts with the file's name."""
    try:
        yield
    except ConversionError as error:
        if str(error).startswith(f"{name}: "):
            raise
        raise ConversionError(f"{name}: {error}") from error
    except RecursionError as error:
        raise ConversionError(
            f"{name}: its parts are nested too deeply. Save it as PDF or text."
        ) from error
    except Exception as error:  # Parsers fail on damaged input with every type there is.
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise ConversionError(
            f"{name}: it cannot be read and may be damaged ({cause}). "
            "Get a fresh copy, or open it and save it again."
        ) from error
