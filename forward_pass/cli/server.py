"""Serves the built lesson, to this computer or to a classroom."""

import errno
import socket
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from forward_pass.cli import CommandError
from forward_pass.cli.lesson import built_lesson
from livecells.publishing.runtime import FOLDER

_EVERYWHERE = "0.0.0.0"


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Windows takes types from its registry, where these are often wrong.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}  # noqa: RUF012

    def handle(self) -> None:
        with suppress(ConnectionError):  # a browser may hang up at any time
            super().handle()

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        hashed = code in (200, 304) and self.path.startswith(f"/{FOLDER}/")
        self.send_header("Cache-Control", "max-age=31536000, immutable" if hashed else "no-cache")

    def log_message(self, format: str, *args: object) -> None:
        """A class makes thousands of requests, which would bury the address."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 256  # a whole class may arrive in one moment
    allow_reuse_address = not hasattr(socket, "SO_EXCLUSIVEADDRUSE")  # Windows would share a port


def serve(host: str, port: int, *, open_browser: bool) -> None:
    # The port comes first, so that nobody waits for a build only to learn that it is busy.
    with _listen(host, port) as server:
        server.RequestHandlerClass = partial(_Files, directory=str(built_lesson()))
        url = f"http://{'127.0.0.1' if host == _EVERYWHERE else host}:{server.server_port}/"
        if host == _EVERYWHERE:
            print(
                f"Others on this network can open http://{socket.gethostname()}:"
                f"{server.server_port}/, or use this computer's IP address in place of its name."
            )
        print(f"The lesson is at {url}  (Ctrl+C stops it)", flush=True)
        if open_browser:  # in a thread, since a text-mode browser doesn't return
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()


def _listen(host: str, port: int) -> _Server:
    try:
        return _Server((host, port), _Files)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"port {port} is in use, perhaps by another `forward-pass serve`. "
                "Stop that program, or choose another port with --port (0 takes any free one)."
            ) from None
        raise CommandError(f"can't listen on {host}, port {port}: {error.strerror}") from None
