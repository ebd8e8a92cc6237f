"""A plain static host on this computer: gzip and ten minutes of caching, as GitHub Pages gives."""

import gzip
import hashlib
import mimetypes
import threading
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

_TYPES = {".wasm": "application/wasm", ".mjs": "text/javascript", ".js": "text/javascript"}
_ALREADY_ZIPPED = {".pack", ".png", ".woff2", ".whl", ".gz"}


@lru_cache(maxsize=512)
def _encode(path, _modified):
    body = path.read_bytes()
    zipped = path.suffix not in _ALREADY_ZIPPED
    return gzip.compress(body, 6) if zipped else body, zipped, f'"{hashlib.sha1(body).hexdigest()}"'


class Host:
    """Serves `folder` at `url`. Each attribute may be changed while it runs."""

    def __init__(self, folder, prefix="/courses/first/"):
        self.folder = Path(folder)
        self.prefix = prefix
        self.types = dict(_TYPES)
        self.max_age = 600
        self.refuse = lambda path: False  # true drops the connection; may also block, to delay
        self.write = lambda stream, body: stream.write(body)
        self.log = []  # (path, status, bytes on the wire)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.host = self
        self._server.handle_error = lambda *_: None  # a browser may hang up at any time
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + prefix

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host = self.server.host
        name = unquote(urlsplit(self.path).path)
        if host.refuse(name):
            self.close_connection = True
            return
        path = host.folder / name.removeprefix(host.prefix).lstrip("/")
        path = path / "index.html" if name.endswith("/") else path
        if not name.startswith(host.prefix) or ".." in path.parts or not path.is_file():
            host.log.append((name, 404, 0))
            self.send_error(404)
            return
        body, zipped, tag = _encode(path, path.stat().st_mtime_ns)
        status = 304 if self.headers["If-None-Match"] == tag else 200
        body = b"" if status == 304 else body
        host.log.append((name, status, len(body)))
        self.send_response(status)
        kind = host.types.get(path.suffix) or mimetypes.guess_type(path)[0]
        self.send_header("Content-Type", kind or "application/octet-stream")
        if status == 200:
            self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", f"max-age={host.max_age}")
        self.send_header("ETag", tag)
        if zipped:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        host.write(self.wfile, body)

    def log_message(self, *_):
        pass
