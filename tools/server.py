"""A static file server on loopback that compresses and caches as a usual host does."""

import functools
import gzip
import io
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import urlsplit

# Spelled out, because the system's own table is wrong for scripts on some machines.
_COMPRESSED_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
_PACKET = 8192
_SLACK = 0.02  # seconds


class Line:
    """A slow line, which all connections share, whether of a page or of its workers."""

    def __init__(self, megabits: float, round_trip: float) -> None:
        self.megabits = megabits  # each second
        self.round_trip = round_trip  # in seconds
        self._free_at = 0.0
        self._lock = threading.Lock()

    def carry(self, source: BinaryIO, destination: BinaryIO) -> None:
        """Copy an answer's body at this line's pace."""
        time.sleep(self.round_trip)
        while packet := source.read(_PACKET):
            with self._lock:
                # A sleep that overran is made up for, so that the line is no slower than it says.
                start = max(self._free_at, time.monotonic() - _SLACK)
                due = self._free_at = start + 8 * len(packet) / (self.megabits * 1e6)
            time.sleep(max(0, due - time.monotonic()))
            destination.write(packet)


class Server(ThreadingHTTPServer):
    """Serves `root`, which may be changed while it runs, and logs what is asked of it."""

    request_queue_size = 64

    def __init__(self, root: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.root = root
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.requests: list[str] = []  # each request's line and headers
        self.bytes_sent = 0
        self.compresses = True
        self.line: Line | None = None

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Browsers drop connections all the time, and that is no fault."""


@contextmanager
def serving(root: Path, port: int = 0) -> Iterator[Server]:
    """Serve root in the background, on a free port unless one is given."""
    with Server(root, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@functools.lru_cache(maxsize=64)
def _compress(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def parse_request(self) -> bool:
        understood = super().parse_request()
        if understood:
            self.server.requests.append(f"{self.requestline}\n{self.headers}")
        return understood

    def send_head(self) -> BinaryIO | None:
        self.directory = str(self.server.root)
        address = urlsplit(self.path).path
        path = Path(self.translate_path(self.path))
        if address.endswith("/"):
            path /= "index.html"
        if not path.is_file():
            return super().send_head()

        body = path.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", _COMPRESSED_TYPES.get(path.suffix, self.guess_type(path)))
        may_compress = self.server.compresses and "gzip" in self.headers.get("Accept-Encoding", "")
        if may_compress and path.suffix in _COMPRESSED_TYPES:
            body = _compress(body)
            self.send_header("Content-Encoding", "gzip")
        # A release's folder is named after its content, so its files never change.
        lasting = "/release/" in address
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.server.bytes_sent += len(body)
        return io.BytesIO(body)

    def copyfile(self, source: Any, outputfile: Any) -> None:
        (self.server.line.carry if self.server.line else super().copyfile)(source, outputfile)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: `requests` is the log."""
