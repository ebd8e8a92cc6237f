"""Rewrites Pyodide's script, the glue around its WebAssembly, so that browsers parse less,
and so that it works past 2 GB of memory.
"""

import re
from collections import Counter

_NAME = r"[\w$]+"
_EXPORT = re.compile(rf'\b(_({_NAME}))=Module\["\1"\]=wasmExports\["\2"\];')
_ASSIGNER = "function assignWasmExports(wasmExports){"
_EXPORT_ALL = 'for(const name in wasmExports)Module["_"+name]??=wasmExports[name];'
# These take an address as a signed number, which is negative past 2 GB.
_SIGNED_ADDRESSES = {
    "function _python2js_ascii(ptr,len){": "ptr",
    "function JsvBuffer_assignToPtr(buf,ptr){": "ptr",
    "function JsvBuffer_assignFromPtr(buf,ptr){": "ptr",
    "Module.python2js_buffer_1d_contiguous=function(t,e,r){": "t",
}


def lighten(script: str) -> str:
    for opening, address in _SIGNED_ADDRESSES.items():
        before, after = script.split(opening)  # fails unless it is there once
        script = f"{before}{opening}{address}>>>=0;{after}"
    # It is one huge function. In brackets, browsers parse it once, not twice.
    function, _, _name = script.strip().rpartition("export default ")
    return f"export default({_export_in_a_loop(function)});"


def _export_in_a_loop(script: str) -> str:
    """A third of the script gives each C name a variable, and it reads very few of them."""
    before, after = script.split(_ASSIGNER)
    mentions = Counter(re.findall(_NAME, _EXPORT.sub("", script)))
    unread = {match[1] for match in _EXPORT.finditer(after) if mentions[match[1]] == 1}
    declared = re.sub(rf",({_NAME})(?=,)", lambda m: "" if m[1] in unread else m[0], before)
    assigned = _EXPORT.sub(lambda m: "" if m[1] in unread else m[0], after)
    return declared + _ASSIGNER + _EXPORT_ALL + assigned
