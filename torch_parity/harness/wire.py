"""Frames on a socket: an 8-byte big-endian length, then that many bytes of msgpack."""

import socket
import time
from collections.abc import Iterable
from typing import Any

import msgpack

_LARGEST_FRAME = 2**34
_MOST_BATCH_BYTES = 2**22


class BrokenFrame(Exception):
    """The other end closed, or sent something that is no frame."""


def send(connection: socket.socket, message: object) -> None:
    _send(connection, msgpack.packb(message))


def send_some(connection: socket.socket, messages: Iterable[object]) -> None:
    """As one list, which ends early once it is large. The rest are not even made."""
    parts, size = [], 0
    for message in messages:
        parts.append(msgpack.packb(message))
        if (size := size + len(parts[-1])) > _MOST_BATCH_BYTES:
            break
    _send(connection, b"".join([msgpack.Packer().pack_array_header(len(parts)), *parts]))


def _send(connection: socket.socket, body: bytes) -> None:
    head = len(body).to_bytes(8)
    for part in [head + body] if len(body) <= _MOST_BATCH_BYTES else [head, body]:
        connection.sendall(part)


def receive(connection: socket.socket, seconds: float | None = None) -> Any:
    """Raises TimeoutError unless the whole frame arrives within `seconds`."""
    deadline = None if seconds is None else time.monotonic() + seconds
    size = int.from_bytes(_exactly(connection, 8, deadline))
    if size > _LARGEST_FRAME:
        raise BrokenFrame("sent something that is not a frame")
    try:
        return msgpack.unpackb(_exactly(connection, size, deadline), unicode_errors="replace")
    except (ValueError, TypeError):
        raise BrokenFrame("sent a frame that cannot be read") from None


def _exactly(connection: socket.socket, size: int, deadline: float | None) -> bytes:
    chunks: list[bytes] = []
    while size > 0:
        connection.settimeout(deadline and max(deadline - time.monotonic(), 0.001))
        chunk = connection.recv(min(size, 2**18))
        if not chunk:
            raise BrokenFrame("stopped in the middle of its answer" if chunks else "")
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
