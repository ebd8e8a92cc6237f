"""Reads the command line."""

import argparse
import signal
import sys
from pathlib import Path
from urllib.parse import urlsplit

from forward_pass.cli import CommandError
from forward_pass.cli.export import export
from forward_pass.cli.server import serve

# Not 8000: the lesson's offline copy would answer for whatever is served there next.
_PORT = 8421


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up, as for Ctrl+C
    try:
        if options.command == "serve":
            serve(options.host, options.port, open_browser=not options.no_open)
        else:
            export(options.folder, options.url)
    except (CommandError, OSError) as error:
        sys.exit(f"forward-pass: {error}")
    except KeyboardInterrupt:
        print("\nStopped.")
        sys.exit(0 if options.command == "serve" else 130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="forward-pass", description="A first lesson on what a neural network computes."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    about = "Open the lesson in a browser. The first run builds it; later ones start at once."
    serve = commands.add_parser("serve", help="open the lesson in a browser", description=about)
    serve.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets a classroom connect (default: %(default)s)",
    )
    serve.add_argument(
        "--port", type=_port, default=_PORT, help="0 takes any free one (default: %(default)s)"
    )
    serve.add_argument("--no-open", action="store_true", help="don't open a browser")

    about = "Write the lesson as a static site, for any web host."
    build = commands.add_parser(
        "build", help="write the lesson as a static site", description=about
    )
    build.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        help="a new or empty folder, or one that this command wrote; files that you add are kept",
    )
    build.add_argument(
        "--url", type=_url, help="where it will be hosted, such as https://example.org/lesson/"
    )
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(f"{text!r} is not like https://example.org/lesson/")
    return text


if __name__ == "__main__":
    main()
