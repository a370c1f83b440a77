"""Replaces a file so that, whatever happens meanwhile, it is either wholly old or wholly new."""

import contextlib
import os
import secrets
import stat
from pathlib import Path


class WriteError(Exception):
    """The file is as it was. The message gives the cause, without the path."""


def write_atomically(path: Path, data: bytes, *, expected: bytes | None = None) -> None:
    """Keeps permissions, owner and symlinks. Refuses a file that no longer holds `expected`."""
    target = Path(os.path.realpath(path))
    # Beside the target, since a rename is atomic only within one file system.
    temporary = target.with_name(f".eagereye-{secrets.token_hex(6)}.tmp")
    try:
        existing = _writable_status(target)
        with open(temporary, "xb") as stream:
            if existing:
                _copy_access(existing, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if expected is not None and (not existing or target.read_bytes() != expected):
            raise WriteError("it changed since it was read")
        os.replace(temporary, target)
    except OSError as error:
        raise WriteError(error.strerror or str(error)) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _writable_status(path: Path) -> os.stat_result | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise WriteError("it is not a regular file")
    # The mode is asked as well because root may write anything.
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise WriteError("it is read-only")
    return status


def _copy_access(status: os.stat_result, path: Path) -> None:
    if hasattr(os, "chown"):
        # Only root may give a file away, but any member may keep its group.
        for owner in (-1, status.st_uid):
            with contextlib.suppress(OSError):
                os.chown(path, owner, status.st_gid)
    os.chmod(path, stat.S_IMODE(status.st_mode))
