"""What outlives the process: the log of rows in SQLite, and the photos beside it."""

from companion.store.lock import DataLock
from companion.store.log import Store

__all__ = ["DataLock", "Store"]
