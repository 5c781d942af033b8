"""A Hugging Face hub on loopback. Like the real one, it serves large files by Xet and small ones by plain HTTP."""

import hashlib
import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import hf_xet

LARGE = 2**20
CHUNK = 2**16
CHUNKS_A_XORB = 256


class Hub(ThreadingHTTPServer):
    def __init__(self, folder, names):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.connections = 0
        self.refusal = None  # a status for every request
        self.sent = 0  # bytes
        self.files = {name: (folder / name).read_bytes() for name in names}
        self.xet_hashes = {
            name: hf_xet.hash_files([str(folder / name)])[0].hash for name in names if len(self.files[name]) > LARGE
        }
        self.xorbs = {}
        self.terms = {xet_hash: list(self._packed(self.files[name])) for name, xet_hash in self.xet_hashes.items()}

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def environment(self, cache):
        """For a client with its defaults, which knows of no other hub."""
        plain = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "HUGGINGFACE_"))}
        return plain | {
            "HF_ENDPOINT": self.url,
            "HF_HOME": str(cache),
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }

    def _packed(self, data):
        chunks = [data[at : at + CHUNK] for at in range(0, len(data), CHUNK)]
        for first in range(0, len(chunks), CHUNKS_A_XORB):
            some = chunks[first : first + CHUNKS_A_XORB]
            # A chunk's header: version 0 and its packed length, then no compression and its length.
            xorb = b"".join(2 * (b"\0" + len(chunk).to_bytes(3, "little")) + chunk for chunk in some)
            self.xorbs[name := hashlib.sha256(xorb).hexdigest()] = xorb
            yield {"hash": name, "unpacked_length": sum(map(len, some)), "range": {"start": 0, "end": len(some)}}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        match self.path.partition("?")[0].split("/")[1:]:
            case _ if hub.refusal:
                self._reply(hub.refusal)
            case [_, _, "resolve", revision, *path] if (name := "/".join(path)) in hub.files:
                headers = {"X-Repo-Commit": revision, "ETag": hashlib.sha256(hub.files[name]).hexdigest()}
                if name in hub.xet_hashes:
                    headers |= {"X-Xet-Hash": hub.xet_hashes[name], "X-Xet-Refresh-Route": f"{hub.url}/token"}
                first = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").partition("-")[0])
                if size := first and len(hub.files[name]):
                    headers["Content-Range"] = f"bytes {first}-{size - 1}/{size}"
                self._reply(206 if first else 200, hub.files[name][first:], headers)
            case ["token"]:
                access = {"X-Xet-Cas-Url": hub.url, "X-Xet-Access-Token": "any", "X-Xet-Token-Expiration": 2**33}
                self._reply(200, b"{}", access)
            case ["v1", "reconstructions", xet_hash]:
                self._reconstruction(hub.terms[xet_hash])
            case ["xorbs", name] if name in hub.xorbs:
                self._reply(206, hub.xorbs[name])
            case _:
                self._reply(404, headers={"X-Error-Code": "EntryNotFound"})

    do_HEAD = do_GET

    def _reconstruction(self, terms):
        if not self.headers.get("Range", "bytes=0-").startswith("bytes=0-"):
            return self._reply(416)
        places = {
            term["hash"]: [
                {
                    "range": term["range"],
                    "url": f"{self.server.url}/xorbs/{term['hash']}",
                    "url_range": {"start": 0, "end": term["unpacked_length"] + 8 * term["range"]["end"] - 1},
                }
            ]
            for term in terms
        }
        return self._reply(
            200, json.dumps({"offset_into_first_range": 0, "terms": terms, "fetch_info": places}).encode()
        )

    def _reply(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.server.sent += len(body)
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def hub_serving(folder, names):
    with Hub(folder, names) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
