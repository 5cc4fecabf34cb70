#!/usr/bin/env python3
"""Builds the benchmarks for each runtime, runs them in turn, and prints a Markdown table.

A runtime is NAME=COMMAND: a compiler with its flags. The first is objro. The ratio is the best of
the others' figures over its own. Builds stay in the folder, and are made again if it is removed.
"""

import argparse
import shlex
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.dont_write_bytecode = True
import generate  # noqa: E402

HERE = Path(__file__).resolve().parent
FLAGS = ["-std=gnu11", "-D_GNU_SOURCE", "-O2", "-w", "-fPIC", "-fno-plt", "-pthread", f"-I{HERE}"]
# Each is a method of Runtime.
GROUPS = ["load", "scale", "images", "steady", "tools"]
PLUGINS = 500
SHARERS = 50  # processes that run at once
TIMEOUT_SECONDS = 120


class Runtime:
    def __init__(self, text: str, folder: Path) -> None:
        self.name, command = text.split("=", 1)
        self.compiler, *self.flags = shlex.split(command)
        self.folder = folder / self.name
        self.folder.mkdir(parents=True, exist_ok=True)
        self.figures: dict[tuple[str, str], list[float]] = {}

    def add(self, name: str, unit: str, figure: float) -> None:
        self.figures.setdefault((name, unit), []).append(figure)

    def make(self, name: str, *arguments: object, again: bool = False) -> Path:
        output = self.folder / name
        if again or not output.exists():
            command = [self.compiler, *FLAGS, *map(str, arguments), *self.flags, "-o", str(output)]
            subprocess.run(command, check=True)
        return output

    def objects(self, stem: str, texts: list[str]) -> list[Path]:
        sources = generate.write(self.folder, stem, texts)
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda path: self.make(f"{path.stem}.o", "-c", path), sources))

    def framework(self) -> list[Path]:
        """The objects of 4,000 classes."""
        return self.objects("some", [generate.classes(n, 100, 10) for n in range(0, 4000, 100)])

    def program(self, name: str, *flags: str) -> Path:
        shared = self.make("bench.o", "-c", HERE / "bench.m")
        return self.make(name, "-rdynamic", *flags, HERE / f"{name}.m", shared)

    def run(self, *command: object) -> None:
        """Keeps the rows that a program printed, even if it then failed or ran out of time."""
        words = ["timeout", str(TIMEOUT_SECONDS), "stdbuf", "-oL", *map(str, command)]
        done = subprocess.run(words, stdout=subprocess.PIPE, text=True)
        if done.returncode:
            print(f"{self.name}: {command[0]} ended with {done.returncode}", file=sys.stderr)
        for line in done.stdout.splitlines():
            name, unit, figure = line.split("\t")
            self.add(name, unit, float(figure))

    def many(self) -> Path:
        """The library of 40,000 classes."""
        texts = [generate.classes(n, 1000, 1) for n in range(0, 40000, 1000)]
        return self.make("many.so", "-shared", "-s", *self.objects("many", texts + [generate.shapes()]))

    def load(self) -> None:
        library = self.make("some.so", "-shared", "-s", *self.framework())
        self.add("4000 classes: the library", "KiB", library.stat().st_size / 1024)
        self.run(self.program("load"), library, 4000)
        self.run(self.program("load"), self.many(), 40000)
        self.share([str(self.program("load")), str(library), "4000", "hold"])

    def share(self, command: list[str]) -> None:
        """Measures the memory of many copies of a program, which wait until their input closes."""
        pipe = subprocess.PIPE
        sharers = [subprocess.Popen(command, stdin=pipe, stdout=pipe) for _ in range(SHARERS)]
        for sharer in sharers:
            assert sharer.stdout and sharer.stdout.readline()
        texts = [Path(f"/proc/{sharer.pid}/smaps_rollup").read_text() for sharer in sharers]
        total = sum(int(text.split("Pss:")[1].split()[0]) for text in texts)
        self.add(f"{SHARERS} processes use a tenth of 4000 classes", "MiB PSS", total / 1024)
        for sharer in sharers:
            sharer.communicate()

    def scale(self) -> None:
        self.run(self.program("scale"), self.many(), 40000)

    def images(self) -> None:
        sources = generate.write(self.folder, "plugin", [generate.plugin(n) for n in range(PLUGINS)])
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda path: self.make(path.stem, "-shared", path), sources))
        for count in (5, PLUGINS):
            self.run(self.program("images"), self.folder, count)

    def steady(self) -> None:
        self.run(self.program("steady"))
        self.run(self.program("sends"))
        if "gcc" not in Path(self.compiler).name:
            self.run(self.program("arc", "-fobjc-arc", "-fblocks"))
        if Path(self.compiler).name == "objro-cc":
            module = [str(HERE / "../../fixtures/swift/main.swift"), f"-I{self.folder}"]
            header = str(self.folder / "main-Swift.h")
            self.run(self.program("swift", *module, "-emit-objc-header-path", header))

    def tools(self) -> None:
        jobs: dict[str, list[object]] = {
            "build a one-file program": [HERE / "steady.m", HERE / "bench.m"],
            "link 4000 classes": ["-shared", *self.framework()],
        }
        for name, arguments in jobs.items():
            start = time.perf_counter()
            self.make("timed", *arguments, again=True)
            self.add(name, "ms", (time.perf_counter() - start) * 1e3)


def cell(figure: float | None) -> str:
    if figure is None:
        return "–"
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:#.{3 if figure >= 1 else 2}g}"


def print_table(runtimes: list[Runtime]) -> None:
    print("| | unit |", " | ".join(runtime.name for runtime in runtimes), "| ratio |")
    print("|---|---|" + "--:|" * (len(runtimes) + 1))
    for row in runtimes[0].figures:
        figures = [statistics.median(r.figures[row]) if row in r.figures else None for r in runtimes]
        peers = [figure for figure in figures[1:] if figure is not None]
        ratio = min(peers) / figures[0] if peers and figures[0] else None
        print("|", " | ".join([*row, *map(cell, [*figures, ratio])]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtimes", nargs="+", metavar="NAME=COMMAND")
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--only", action="append", choices=GROUPS)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    runtimes = [Runtime(text, options.folder.resolve()) for text in options.runtimes]
    for group in options.only or GROUPS:
        for _ in range(options.rounds):
            for runtime in runtimes:
                getattr(runtime, group)()
    print_table(runtimes)


if __name__ == "__main__":
    main()
