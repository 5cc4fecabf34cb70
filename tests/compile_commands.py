#!/usr/bin/env python3
"""Turns the output of `make -n V=1` into a compile_commands.json. Run it in the build folder.

A tool that watches a real build, such as bear, takes minutes over libtool's many processes.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator

# clang-tidy refuses these.
GCC_ONLY = {"-fno-reorder-blocks-and-partition"}


def compile_commands(dry_run: str) -> Iterator[list[str]]:
    # Automake has the shell choose between the build and source folders for each source.
    dry_run = re.sub(r"`test -f '[^']*' \|\| echo '([^']*)'`", r"\1", dry_run)
    for command in re.split(r"&&|;|\n", dry_run.replace("\\\n", " ")):
        if re.search(r" -c .*\.(c|cpp|m|mm)\b", command):
            yield shlex.split(command.split("--mode=compile")[-1])


def as_clang_sees_it(command: list[str]) -> list[str]:
    """objro-cc adds flags of its own. It shows them if the clang that it runs is `echo`."""
    if not command[0].endswith("objro-cc"):
        return command
    environment = {**os.environ, "OBJRO_CLANG": "echo"}
    return ["clang", *subprocess.check_output(command, env=environment, text=True).split()]


def main() -> None:
    entries: dict[str, dict[str, object]] = {}
    for command in compile_commands(sys.stdin.read()):
        source = next(word for word in command if word.endswith((".c", ".cpp", ".m", ".mm")))
        path = os.path.abspath(source)
        # A file that is in several libraries is listed once, or clang-tidy would check it for each.
        if path not in entries:
            arguments = [word for word in as_clang_sees_it(command) if word not in GCC_ONLY]
            entries[path] = {"directory": os.getcwd(), "file": path, "arguments": arguments}
    json.dump(list(entries.values()), sys.stdout, indent=1)


if __name__ == "__main__":
    main()
