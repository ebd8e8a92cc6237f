"""Makes NumPy's default integer 64 bits wide, as on a desktop. The browser's wheel wraps at 32.

The choice is compiled in, and no Python wrapper reaches `x.astype(int)` or `np.dot([…], […])`. So
this changes the few instructions that make it. Indices keep 32 bits, which C code relies on.
"""

from livecells.packing.files import Files
from livecells.packing.reporting import PackingError

# Each place in the compiled core, with what it holds and what it gets. 41 07 is the type number of
# C's long, and 41 09 that of long long. 23 8e 02 is the class of intp, 23 90 02 that of int64, and
# 23 ac 02 that of uint64. 01 does nothing.
_INSTRUCTIONS = {
    0x0ABC76: ("41 07", "41 09"),  # discover_descriptor_from_pylong: np.array(-1)
    0x0ABC9A: ("41 07", "41 09"),  # and np.array(5)
    0x0ABCBA: ("41 07", "41 09"),  # int_default_descriptor: np.multiply(3, 4)
    0x0ABCE6: ("23 8e 02", "23 90 02"),  # int_common_dtype: booleans * 3
    0x0C7D3F: ("41 07", "41 09"),  # PyArray_ArangeObj: np.arange(3)
    0x0D1A5E: ("41 07", "41 09"),  # _convert_from_type: dtype=int
    0x126D1C: ("41 07", "41 09"),  # the array that stands in for a Python integer in a ufunc
    0x1C07F4: ("41 07", "41 09"),  # the same, in ufunc.resolve_dtypes
    0x1B6E5D: ("23 0b 20 06 46", "41 00 01 01 01"),  # no short cut for np.square(3)
    # reducelike_promote_and_resolve, which widens the type of a sum or a product:
    0x1C1247: ("23 8e 02", "23 90 02"),  # of booleans,
    0x1C1255: ("41 03", "41 07"),  # and of what has under 8 bytes:
    0x1C125A: ("23 8e 02", "23 90 02"),  # int8, and the rest by whether their number is odd
    0x1C126A: (
        "23 00 41 d0 84 1b 6a 20 02 41 02 74 6a 28 02 00",
        "23 90 02 23 ac 02 20 0c 41 01 71 1b 01 01 01 01",
    ),
    0x1BBE94: ("41 81 0a", "41 91 0a"),  # ufunc.reduceat narrows its indices: NPY_ARRAY_FORCECAST
}

_SOURCE = {
    # With int32 apart from the type of indices, only an int32 that was asked for prints its name.
    "numpy/_core/_type_aliases.py": (
        '"int_": "intp",\n    "uint": "uintp",',
        '"int_": "int64",\n    "uint": "uint64",\n    "int32": "intc",',
    ),
    "numpy/_core/arrayprint.py": ("_typelessdata = [int_,", "_typelessdata = [int_, _nt.intp,"),
    # On a desktop, to append a Python integer to some indices changes no type, and so never warns.
    "numpy/lib/_function_base_impl.py": (
        "if future_dtype == result.dtype:",
        "if future_dtype == result.dtype or (future_dtype, result.dtype) == (intp, int):",
    ),
    "numpy/random/__init__.py": (
        "del PytestTester\n",
        "del PytestTester\n"
        "from livecells.kernel.browser.legacy_random import widen\nwiden(globals())\ndel widen\n",
    ),
}


def widen_core(core: bytes) -> bytes:
    patched = bytearray(core)
    for place, (old, new) in _INSTRUCTIONS.items():
        if not core.startswith(bytes.fromhex(old), place):
            raise _missed(f"its core at {place:#x}")
        patched[place : place + len(old.split())] = bytes.fromhex(new)
    return bytes(patched)


def widen_source(files: Files) -> Files:
    patched = {}
    for path, (old, new) in _SOURCE.items():
        if files[path].count(old.encode()) != 1:
            raise _missed(path)
        patched[path] = files[path].replace(old.encode(), new.encode())
    return files | patched


def _missed(place: str) -> PackingError:
    return PackingError(f"NumPy has changed in {place}; see docs/manual/upgrading-pyodide.md")
