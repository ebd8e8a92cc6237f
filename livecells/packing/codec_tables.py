"""Takes the tables of the Chinese, Japanese and Korean codecs out of Pyodide's WebAssembly.

They are a tenth of its download, and few cells need them. `kernel/browser/sitecustomize.py` puts
them back in memory when such a codec is first imported. If they can't be found, they stay in.
"""

import io

from livecells.packing.files import Files

TABLES = "codec-tables.bin"  # their address in four bytes, and then their bytes

# How the first of the tables starts, which is GB 2312's, and the last, which is code page 950's.
_FIRST, _LAST = ("\u3000、。・ˉˇ¨〃".encode("utf-16le"), "碁銹裏墻恒粧嫺".encode("utf-16le"))
_BEFORE_LAST = "\u3000，、。．•；：".encode("utf-16le")  # Big5's
_DATA, _DATA_COUNT = 11, 12  # kinds of section
_AT_A_FIXED_ADDRESS = b"\x00\x41"


def split_tables(wasm: bytes) -> tuple[bytes, Files]:
    stream, sections = io.BytesIO(wasm[8:]), []
    while kind := stream.read(1):
        sections.append((kind[0], stream.read(_read(stream))))
    stream, segments, memory = io.BytesIO(dict(sections)[_DATA]), [], bytearray()
    for _ in range(_read(stream)):
        start = stream.tell()
        if stream.read(2) != _AT_A_FIXED_ADDRESS:
            return wasm, {}
        address, _, data = _read(stream), stream.read(1), stream.read(_read(stream))
        memory[address:] = bytes(max(address - len(memory), 0)) + data
        segments.append((address, len(data), stream.getbuffer()[start : stream.tell()]))
    low, high = memory.find(_FIRST), memory.find(_LAST, memory.find(_BEFORE_LAST))
    if not 0 < low < high:
        return wasm, {}

    kept = [written for address, size, written in segments if not low <= address <= high - size]
    changed = {_DATA: _written(len(kept)) + b"".join(kept), _DATA_COUNT: _written(len(kept))}
    bodies = ((kind, changed.get(kind, body)) for kind, body in sections)
    smaller = b"".join(bytes([kind]) + _written(len(body)) + body for kind, body in bodies)
    return wasm[:8] + smaller, {TABLES: low.to_bytes(4) + memory[low:high]}


def _read(stream: io.BytesIO) -> int:
    """A number in LEB128: seven bits to a byte, lowest first."""
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 + 128 * _read(stream)


def _written(number: int) -> bytes:
    higher, lowest = divmod(number, 128)
    return bytes([lowest + 128]) + _written(higher) if higher else bytes([lowest])
