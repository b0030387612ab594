"""A server that answers some files badly or unusually, for as long as a test says."""

import gzip
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit

from tools.server import serving

ERROR_PAGE = b"<!doctype html><html><title>Sign in to this network</title></html>"
TRICKLE_PARTS = 4


@contextmanager
def faulty(root):
    """`server.faults` maps the end of a path to the name of one of the answers below."""
    with serving(root) as server:

        class Handler(server.RequestHandlerClass, _Answers):
            def do_GET(self):
                path = urlsplit(self.path).path
                faults = [name for end, name in server.faults.items() if path.endswith(end)]
                if not faults:
                    return super().do_GET()
                server.spoiled.release()
                return getattr(self, faults[0])(Path(server.root, path[1:]).read_bytes())

        server.RequestHandlerClass = Handler
        server.faults = {}
        server.spoiled = threading.Semaphore(0)  # released as each bad answer starts
        server.go_on = threading.Semaphore(0)
        try:
            yield server
        finally:
            server.go_on.release(100)


class _Answers(SimpleHTTPRequestHandler):
    def refused(self, _):
        self.send_error(503)

    def missing(self, _):
        self.send_error(404)

    def empty(self, _):
        self._start(self.guess_type(self.path), 0)

    def declared(self, body):
        """As some hosts send a compressed file, which the browser then unpacks by itself."""
        encoding = "gzip" if body.startswith(b"\x1f\x8b") else "zstd"
        self._start(self.guess_type(self.path), len(body), encoding=encoding)
        self.wfile.write(body)

    def gzipped_again(self, body):
        self.declared(gzip.compress(body, 1))

    def dropped(self, _):
        self.connection.close()

    def html(self, _):
        self._start("text/html", len(ERROR_PAGE))
        self.wfile.write(ERROR_PAGE)

    def cut(self, body):
        """With no length, so that the browser takes it for whole."""
        self._start(self.guess_type(self.path))
        self.wfile.write(body[: len(body) // 2])

    def cut_in_page(self, body):
        """The markup comes, and the script that follows it does not."""
        self._start("text/html")
        self.wfile.write(body[: body.index(b'<script id="catalog"') + 100])

    def stalled_in_page(self, body):
        self.cut_in_page(body)
        self.server.go_on.acquire()

    def changed(self, body):
        middle = len(body) // 2
        self._start(self.guess_type(self.path), len(body))
        self.wfile.write(body[:middle] + bytes([body[middle] ^ 1]) + body[middle + 1 :])

    def stalled(self, _):
        self.server.go_on.acquire()

    def trickled(self, body):
        """Each part but the first waits for `go_on`."""
        self._start(self.guess_type(self.path), len(body))
        size = len(body) // TRICKLE_PARTS + 1
        for at in range(0, len(body), size):
            if at:
                self.server.go_on.acquire()
            self.wfile.write(body[at : at + size])

    def _start(self, media_type, length=None, encoding=None):
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        # As a host does that keeps all that is under release/.
        self.send_header("Cache-Control", "max-age=31536000, immutable")
        if length is not None:
            self.send_header("Content-Length", str(length))
        if encoding:
            self.send_header("Content-Encoding", encoding)
        self.end_headers()
