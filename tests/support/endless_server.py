"""A web server on loopback whose replies go on far longer than any client should listen."""

import gzip
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

MEGABYTE = b" " * 2**20
# The status, each piece, how many, and the seconds between them.
MANNERS = {
    "flood": (200, MEGABYTE, 100, 0),
    "flood of errors": (500, MEGABYTE, 100, 0),
    "compressed": (200, gzip.compress(MEGABYTE), 100, 0.3),
    "drip": (200, b" ", 600, 0.05),
}


@contextmanager
def endless_server(manner):
    status, piece, count, pause = MANNERS[manner]

    class Reply(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.send_header("Content-Encoding", "gzip" if manner == "compressed" else "identity")
            with suppress(OSError):
                self.end_headers()
                for _ in range(count):
                    self.wfile.write(piece)
                    time.sleep(pause)
                server.sent_everything = True

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Reply) as server:
        server.url, server.sent_everything = f"http://127.0.0.1:{server.server_port}/v1", False
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
