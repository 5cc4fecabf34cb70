"""Running other programs, and the one exception by which this command reports a failure."""

import shlex
import subprocess
from pathlib import Path

Argument = str | Path


class Failure(Exception):
    """Its text is written for the user."""


def run(*command: Argument, log: Path | None = None, cwd: Path | None = None) -> None:
    """Runs a program. With a log, its output is added there and it has no input."""
    if log is None:
        status = subprocess.call(command, cwd=cwd)
    else:
        with log.open("a") as file:
            print("$", shlex.join(map(str, command)), file=file, flush=True)
            status = subprocess.call(
                command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
    if status != 0:
        raise Failure(f"see {log}" if log else f"failed: {shlex.join(map(str, command))}")


def output_of(*command: Argument, cwd: Path | None = None) -> str:
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        raise Failure(f"{command[0]} failed:\n{result.stdout}{result.stderr}".rstrip())
    return result.stdout
