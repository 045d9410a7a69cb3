"""Gives a shared library a second name in this process.

The loader looks for no file if a library of the wanted name is loaded already. So an alias is a
library with that name and no content, which needs the real one. Unlike RTLD_GLOBAL, it shows the
real library's symbols, and its OpenMP runtime, only to those who ask for the name.
"""

import ctypes
import os
import struct

# From elf(5), for 64-bit files.
ET_DYN = 3
PT_LOAD, PT_DYNAMIC, PT_GNU_STACK = 1, 2, 0x6474E551
DT_NULL, DT_NEEDED, DT_STRTAB, DT_SYMTAB, DT_STRSZ, DT_SONAME = 0, 1, 5, 6, 10, 14
READ_AND_WRITE = 6
HEADER, SEGMENT, ENTRY = map(struct.Struct, ("=16sHHIQQQIHHHHHH", "=IIQQQQQQ", "=qQ"))
NULL_SYMBOL = bytes(24)
MFD_CLOEXEC = 1


def _empty_library(name: str, needed: tuple[str, ...]) -> bytes:
    """A header, three segments, the dynamic entries, a symbol table and the names."""
    with open(needed[0], "rb") as real:
        identity, _, machine, version, _, _, _, flags, *_ = HEADER.unpack(real.read(HEADER.size))
    names, entries = b"\0", []
    for tag, text in ((DT_SONAME, name), *((DT_NEEDED, path) for path in needed)):
        entries.append(ENTRY.pack(tag, len(names)))
        names += os.fsencode(text) + b"\0"
    entries_at = HEADER.size + 3 * SEGMENT.size
    symbols_at = entries_at + (len(entries) + 4) * ENTRY.size
    names_at = symbols_at + len(NULL_SYMBOL)

    def segment(kind: int, start: int, end: int, alignment: int = 8) -> bytes:
        size = end - start
        return SEGMENT.pack(kind, READ_AND_WRITE, start, start, start, size, size, alignment)

    sizes = HEADER.size, SEGMENT.size, 3, 0, 0, 0
    return b"".join(
        (
            HEADER.pack(identity, ET_DYN, machine, version, 0, HEADER.size, 0, flags, *sizes),
            segment(PT_LOAD, 0, names_at + len(names), os.sysconf("SC_PAGESIZE")),
            segment(PT_DYNAMIC, entries_at, symbols_at),
            segment(PT_GNU_STACK, 0, 0),  # without it the stack would be made executable
            *entries,
            ENTRY.pack(DT_SYMTAB, symbols_at),
            ENTRY.pack(DT_STRTAB, names_at),
            ENTRY.pack(DT_STRSZ, len(names)),
            ENTRY.pack(DT_NULL, 0),
            NULL_SYMBOL,
            names,
        )
    )


def load_as(name: str, *paths: str) -> ctypes.CDLL:
    """Loads libraries, which see each other's symbols, and answer each later request for `name`."""
    # The descriptor stays open, or its number could name another file to the loader later.
    libc = ctypes.CDLL(None, use_errno=True)  # conda's Python has no os.memfd_create
    if (descriptor := libc.memfd_create(b"dioid-alias", MFD_CLOEXEC)) < 0:
        raise OSError(ctypes.get_errno(), f"memfd_create: {os.strerror(ctypes.get_errno())}")
    os.write(descriptor, _empty_library(name, paths))
    return ctypes.CDLL(f"/proc/self/fd/{descriptor}")
