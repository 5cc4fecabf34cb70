"""A made-up machine with a made-up Debian archive. apt is pointed at it through APT_CONFIG."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

# Each source has its build dependencies, and its binaries with their dependencies.
DEBIAN = {
    "gcc": ("", {"libobjc4": "", "libobjc-dev": "libobjc4", "gobjc": "libobjc-dev"}),
    "clang": ("", {"clang": "libobjc-dev"}),
    "makefiles": ("gobjc", {"makefiles": "gobjc"}),
    "base": ("makefiles", {"libbase": "libobjc4", "libbase-dev": "libbase, makefiles"}),
    "kit": ("libbase-dev", {"libkit": "libobjc4, libbase", "libkit-dev": "libkit, libbase-dev"}),
    "tester": ("libbase-dev", {"tester": "libobjc4, libbase"}),
    "editor": ("libkit-dev, tester <!nocheck>", {"editor": "libobjc4, libkit, debugger"}),
    "unpacker": ("libbase-dev", {"unpacker": "libobjc4, libbase"}),
    "debugger": ("gobjc", {"debugger": ""}),
    "desktop": ("", {"desktop": "missing | editor, shell"}),
    "shell": ("", {"shell": ""}),
    "hen": ("egg", {"hen": "libobjc4"}),
    "egg": ("hen", {"egg": "libobjc4"}),
}


def binary_stanza(name, version):
    source = next(source for source, (_, binaries) in DEBIAN.items() if name in binaries)
    depends = DEBIAN[source][1][name]
    if version.endswith("+objro"):
        depends = depends.replace("libobjc4", "objro-system")
    return (
        f"Package: {name}\nSource: {source}\nVersion: {version}\nArchitecture: all\n"
        + (f"Depends: {depends}\n" if depends else "")
        + ("Provides: objc-compiler\n" if name == "clang" else "")
    )


class MadeUpMachine(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.archive = self.root / "archive"
        self.folder = self.root / "a földer"
        self.write("etc/apt/apt.conf.d/empty", "")
        self.write("etc/apt/preferences.d/empty", "")
        self.write("etc/apt/sources.list", f"deb [trusted=yes] file:{self.archive} ./\n")
        self.write("apt.conf", f'Dir "{self.root}/";\nAPT::Sandbox::User "root";\n')
        self.environment = {**os.environ, "APT_CONFIG": str(self.root / "apt.conf")}
        self.offer()
        self.install()

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def offer(self, **versions):
        """Writes the archive's lists. A source is at version 1-1 unless it is named."""
        sources = binaries = ""
        for source, (needs, packages) in DEBIAN.items():
            version = versions.get(source, "1-1")
            sources += f"Package: {source}\nVersion: {version}\nBinary: {', '.join(packages)}\n"
            sources += f"Build-Depends: {needs}\n\n"
            for name in packages:
                binaries += binary_stanza(name, version) + f"Filename: {name}.deb\nSize: 1\n\n"
        self.write("archive/Sources", sources)
        self.write("archive/Packages", binaries)

    def install(self, *names, version="1-1"):
        stanzas = [
            binary_stanza(name, version) + "Status: install ok installed\n\n" for name in names
        ]
        self.write("var/lib/dpkg/status", "".join(stanzas))

    def record_as_built(self, source, version):
        self.write(self.folder / "objro-rebuild.lock", "")
        self.write(self.folder / "repository" / source / "Packages", "")
        self.write(self.folder / "repository" / source / "version", version)

    def rebuild(self, *arguments, answers=""):
        command = [os.environ["OBJRO"], "rebuild", "--folder", self.folder, *arguments]
        return subprocess.run(
            command, env=self.environment, input=answers, capture_output=True, text=True
        )

    def plan(self, *arguments):
        result = self.rebuild("--dry-run", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [line.split()[0] for line in result.stdout.splitlines()]

    def assert_refused(self, result, text):
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn(text, result.stderr)
        self.assertNotIn("Traceback", result.stderr)
