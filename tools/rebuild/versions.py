"""The versions of rebuilt packages.

Debian's 1.0-2 becomes 1.0-2+1+objro, where +1 counts the rebuilds. That sorts after Debian's, and
before its next security update, 1.0-2+deb12u1. A plain 1.0-2+objro would sort after that update,
and so would hide it from apt and from security scanners.
"""

import re
from collections.abc import Iterable
from functools import cmp_to_key

import apt_pkg

# +bN is Debian's mark for a binary that it built again from the same source.
SUFFIX = re.compile(r"(?:\+b\d+)?\+(\d+)\+objro$")

order = cmp_to_key(apt_pkg.version_compare)


def is_rebuilt(version: str) -> bool:
    return SUFFIX.search(version) is not None


def debian_version(rebuilt: str) -> str:
    """The version of the source from which this one was built."""
    return SUFFIX.sub("", rebuilt)


def is_behind(rebuilt: str, source_version: str) -> bool:
    return apt_pkg.version_compare(debian_version(rebuilt), source_version) < 0


def next_version(source_version: str, binary_versions: Iterable[str], last: str | None) -> str:
    """A version above those of Debian's binaries, and above the last rebuild's."""
    bases = [source_version]
    bases += [each for each in binary_versions if each.startswith(source_version + "+b")]
    count = 1
    if last and debian_version(last) == source_version:
        base, last_count, _ = last.rsplit("+", 2)
        bases.append(base)
        count += int(last_count)
    return f"{max(bases, key=order)}+{count}+objro"
