"""The libraries that are installed only on request."""

from collections.abc import Iterator
from contextlib import contextmanager

from moothall.engine import MoothallError


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Put it round the imports of an extra's libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        how = f'In Moothall’s folder, run make install or, if you used pip: pip install ".[{extra}]"'
        raise MoothallError(
            f"{purpose} needs the {extra} extra, and {error.name} is missing. {how}"
        ) from None
