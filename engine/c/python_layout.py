"""Prints the layouts of shared memory as `ctypes`, given spm_shm.h as `cc -E -P -dD` prints it."""

import re
import sys

# These, and the structs in them, are all that lies in the memory.
ROOTS = [
    "ShmFrame",
    "ShmEntity",
    "ShmPicture",
    "ShmRequest",
    "ShmReply",
    "Dispatch",
    "Sight",
]
OPENING = '''"""The layouts of spm_shm.h, which says what they mean. `engine/c/build header` writes this file."""

import ctypes
'''


def constants(header: str) -> list[str]:
    """Those of macros and of enums, but for the results of C's own reader."""
    found = re.findall(r"(?m)\b(SPM_\w+)(?: =)? (-?\d+),?$", header)
    return [f"{name} = {n}" for name, n in found if "_SHM_RESULT_" not in name]


def structs(header: str) -> dict[str, list[tuple[str, str, str]]]:
    """Each struct's fields: type, name and length. An enum is the integer that it is kept in."""
    integers = {name: it for it, name in re.findall(r"typedef (\w+) (Spm\w+);", header)}
    found = {}
    for name, body in re.findall(
        r"typedef struct (Spm\w+) \{(.*?)\}", header, re.DOTALL
    ):
        fields = re.findall(r"(\w+) \*?(\w+)(?:\[(\d+)\])?;", body)
        found[name] = [(integers.get(kind, kind), *rest) for kind, *rest in fields]
    return found


def classes(header: str) -> list[str]:
    """A header defines a struct before any that holds it."""
    known, wanted = structs(header), {f"Spm{it}" for it in ROOTS}
    found = []
    for name, fields in reversed(known.items()):
        if name not in wanted:
            continue
        lines = [f"\n\nclass {name}(ctypes.Structure):", "    _fields_ = ["]
        for kind, field, length in fields:
            wanted.add(kind)
            scalar = kind.removesuffix("_t").replace("_Bool", "bool")
            element = kind if kind in known else f"ctypes.c_{scalar}"
            whole = f"{element} * {length}" if length else element
            lines.append(f'        ("{field}", {whole}),')
        found.append("\n".join([*lines, "    ]"]))
    return found[::-1]


if __name__ == "__main__":
    text = sys.stdin.read()
    print(OPENING, *constants(text), *classes(text), sep="\n")
