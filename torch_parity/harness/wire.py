"""Frames on a socket: an 8-byte big-endian length, then that many bytes of msgpack."""

import socket
import time
from collections.abc import Iterable
from typing import Any

import msgpack

from torch_parity.harness.protocol import from_wire, to_wire

_LARGEST_FRAME = 2**34
_MAX_BATCH_BYTES = 2**22


class BrokenFrame(Exception):
    """The other end closed, or sent something that is no frame."""


def send(connection: socket.socket, message: object) -> None:
    """Sends one message as a frame."""
    _send(connection, msgpack.packb(message, default=to_wire))


def send_some(connection: socket.socket, messages: Iterable[object]) -> None:
    """Sends messages as one list, which ends once it is large. The rest are not even made."""
    packer, parts, size = msgpack.Packer(default=to_wire), [], 0
    for message in messages:
        parts.append(packer.pack(message))
        if (size := size + len(parts[-1])) > _MAX_BATCH_BYTES:
            break
    _send(connection, b"".join([packer.pack_array_header(len(parts)), *parts]))


def _send(connection: socket.socket, body: bytes) -> None:
    head = len(body).to_bytes(8)
    for part in [head + body] if len(body) <= _MAX_BATCH_BYTES else [head, body]:
        connection.sendall(part)


def receive(
    connection: socket.socket, seconds: float | None = None, has_snapshots: bool = False
) -> Any:
    """Reads one frame. Raises TimeoutError unless all of it arrives within `seconds`."""
    deadline = None if seconds is None else time.monotonic() + seconds
    size = int.from_bytes(_exactly(connection, 8, deadline))
    if size > _LARGEST_FRAME:
        raise BrokenFrame("sent something that is not a frame")
    try:
        body, hook = _exactly(connection, size, deadline), from_wire if has_snapshots else None
        return msgpack.unpackb(body, unicode_errors="replace", object_hook=hook)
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
