"""A distant server, on this machine: a proxy on loopback that holds every byte back."""

import asyncio
import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from ..lab import Server


@dataclass
class Distance:
    """`server` is reached through the proxy. `round_trip`, in seconds, may change at any time."""

    server: Server
    round_trip: float = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        """Each piece is late by half a round trip, and waits for no other piece's delay."""
        loop, due = asyncio.get_running_loop(), 0.0
        with contextlib.suppress(ConnectionError):
            while data := await source.read(1 << 16):
                due = max(loop.time() + self.round_trip / 2, due + 1e-6)  # in order
                loop.call_at(due, sink.write, data)
        loop.call_at(due + 1e-6, sink.close)


@contextlib.contextmanager
def distant(server: Server) -> Iterator[Distance]:
    distance, loop, port = Distance(server), asyncio.new_event_loop(), urlsplit(server.url).port

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(distance.carry(reader, far_writer), distance.carry(far_reader, writer))

    proxy = loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", 0))
    distance.server = replace(server, url=f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/")
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield distance
    finally:
        loop.call_soon_threadsafe(proxy.close)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
