"""Prints C that compiles only if today's spm.h has all that the released one on stdin had."""

import re
import sys
from collections.abc import Iterator

STRUCT = re.compile(r"typedef struct (\w+) \{(.*?)\} \1;", re.DOTALL)


def holds(condition: str, name: str) -> str:
    return f'_Static_assert({condition}, "{name} has changed");'


def constants(header: str) -> Iterator[str]:
    defined = re.findall(r"^#define (SPM_\w+) (.+)$", header, re.MULTILINE)
    enumerated = re.findall(r"^ +(SPM_\w+) = (.+),$", header, re.MULTILINE)
    for name, value in defined + enumerated:
        yield holds(f"{name} == {value}", name)


def structs(header: str) -> Iterator[str]:
    for name, body in STRUCT.findall(header):
        old = f"Released{name}"
        yield f"typedef struct {{{body}}} {old};"
        for measure in ("sizeof", "_Alignof"):
            yield holds(f"{measure}({name}) == {measure}({old})", name)
        for field in re.findall(r"(\w+)(?:\[\w+\])?;", body):
            # A struct grows into its reserved words.
            if field != "reserved":
                yield from same_field(name, old, field)


def same_field(name: str, old: str, field: str) -> Iterator[str]:
    types = ", ".join(f"__typeof__((({it} *)0)->{field})" for it in (name, old))
    yield holds(
        f"offsetof({name}, {field}) == offsetof({old}, {field})", f"{name}.{field}"
    )
    yield holds(f"__builtin_types_compatible_p({types})", f"{name}.{field}")


def declarations(header: str) -> Iterator[str]:
    """C lets a type's name or a function be declared again, but only as it was."""
    for text, name in re.findall(r"^(typedef [\w ]+ (\w+);)", header, re.MULTILINE):
        yield f"extern {name} *has_{name}; {text}"
    for text, name in re.findall(
        r"^(\w[\w *]*\b(spm_\w+)\([^;]*;)", header, re.MULTILINE
    ):
        yield f"extern __typeof__({name}) *has_{name}; {text}"


def main() -> None:
    header = re.sub(r"/\*.*?\*/|//[^\n]*", "", sys.stdin.read(), flags=re.DOTALL)
    checks = "\n".join([*constants(header), *structs(header), *declarations(header)])
    names = set(re.findall(r"\b(?:spm_|SPM_|Spm)\w+", header)) - {"SPM_H"}
    if unchecked := names - set(re.findall(r"\w+", checks)):
        sys.exit(f"these are in a form that is not checked: {sorted(unchecked)}")
    print(f'#include "spm.h"\n{checks}')


main()
