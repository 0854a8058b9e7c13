"""The command line: `tanoji`, or `python -m app` in a checkout."""

import argparse
import errno
import socket
import sys
import webbrowser
from pathlib import Path

from .classroom import phone_addresses
from .web import create_app
from .web.server import serve

FIRST_PORT = 8000
PORTS_TO_TRY = 50


def port_number(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: use a number from 1 to 65535")
    return int(text)


def lesson_folder(text: str) -> Path:
    folder = Path(text).expanduser().absolute()
    try:
        next(folder.iterdir(), None)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read the folder {folder}: {error.strerror}") from None
    return folder


def listen(host: str, port: int | None) -> socket.socket:
    """Take the port that was asked for, or else the first free one."""
    for candidate in [port] if port else range(FIRST_PORT, FIRST_PORT + PORTS_TO_TRY):
        try:
            return socket.create_server((host, candidate))
        except OSError as error:
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
    sys.exit(f"Tanoji cannot use port {candidate}: {cause}. Choose another with --port.")


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tanoji", description="Convolution and Affine layers, step by step.")
    parser.add_argument("--port", type=port_number, help=f"default: the first free port from {FIRST_PORT}")
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")
    parser.add_argument("--classroom", action="store_true", help="also serve phones on the local network")
    parser.add_argument("--lessons", type=lesson_folder, metavar="DIR", help="add this folder's lessons to the menu")
    commands = parser.add_subparsers(dest="command", metavar="[export]", prog=parser.prog)
    about = "write every lesson as one HTML file, with an index, for any static host"
    exporting = commands.add_parser("export", help=about, description=about)
    exporting.add_argument("folder", type=Path, metavar="DIR", help="where to write; it is made if it is missing")
    # With no default of its own, a --lessons that comes before `export` counts too.
    exporting.add_argument(
        "--lessons", type=lesson_folder, default=argparse.SUPPRESS, metavar="FOLDER", help="add this folder's lessons"
    )
    return parser


def main() -> None:
    options = command_line().parse_args()
    if options.command == "export":
        from .offline.export import export  # the server never needs the JavaScript engine

        sys.exit(0 if export(options.folder.expanduser(), options.lessons) else 1)

    listener = listen("0.0.0.0" if options.classroom else "127.0.0.1", options.port)
    port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}/"
    addresses = phone_addresses(port) if options.classroom else []
    app = create_app(addresses, options.lessons)
    print(f"Tanoji is at {url} (Ctrl+C stops it)", flush=True)
    if options.classroom:
        reach = f"can open {' or '.join(addresses)}" if addresses else "cannot reach it: this machine is on no network"
        print(f"Phones {reach}", flush=True)
    if not options.no_browser:
        webbrowser.open(url)
    serve(app, listener)


if __name__ == "__main__":
    main()
