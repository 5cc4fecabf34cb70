"""Building one source package by its own rules, with objro in the place of GCC."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import formatdate
from pathlib import Path

import stand_ins
import versions
from catalog import Source
from label import label
from plan import Step
from private_apt import PrivateApt
from programs import Argument, Failure, run
from repository import Repository
from roots import PATH, Roots

UPPER = "layers/build"


@contextmanager
def stage(failure_text: str) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        raise Failure(f"{failure_text}; {failure}") from None


def changelog_entry(source: Source, version: str) -> str:
    return (
        f"{source.name} ({version}) unstable; urgency=medium\n\n  * Rebuild for objro.\n\n"
        f" -- objro <objro@localhost>  {formatdate(localtime=True)}\n\n"
    )


@dataclass
class Builder:
    apt: PrivateApt
    roots: Roots
    repository: Repository
    profiles: list[str]
    debug_symbols: bool

    def build(self, step: Step, log: Path) -> None:
        source = step.source
        binary_versions = [binary.version for binary in source.binaries]
        last = self.repository.version(source.name)
        version = versions.next_version(source.version, binary_versions, last)
        self.roots.remove(UPPER)
        folder = self.roots.folder / UPPER / "build"
        folder.mkdir(parents=True)
        exact = ["--only-source", f"{source.name}={source.version}"]
        with stage("its source could not be downloaded"):
            run(*self.apt.command("source", "--download-only", *exact), log=log, cwd=folder)
        (folder / "changelog").write_text(changelog_entry(source, version))
        shutil.copy(Path(__file__).with_name("build-source"), folder)

        request = ["build-dep", f"--build-profiles={','.join(self.profiles)}", *exact]
        request += [] if step.builds_all else ["--arch-only"]
        with stage("what it needs could not be installed"):
            stack = self.roots.stack_for(request, log)
            self.roots.install(stack, UPPER, request, log)
        with stage("its build failed"):
            self.roots.enter(stack, UPPER, self._command(step), log)
        with stage("its packages could not be collected"):
            self._publish(source, version, sorted(folder.glob("*.deb")), log)

    def _command(self, step: Step) -> list[Argument]:
        options = [*self.profiles, f"parallel={len(os.sched_getaffinity(0))}"]
        options += [] if self.debug_symbols else ["noautodbgsym"]
        variables = {
            "PATH": f"{stand_ins.COMPILER_LINKS}:{PATH}",
            # A build system that records its compiler must record a name that works without PATH.
            "CC": stand_ins.DRIVERS["gcc"],
            "CXX": stand_ins.DRIVERS["g++"],
            "OBJC": stand_ins.DRIVERS["gcc"],
            "OBJCXX": stand_ins.DRIVERS["g++"],
            "HOME": "/build",
            "USER": "nobody",
            "LOGNAME": "nobody",
            "DEB_BUILD_OPTIONS": " ".join(options),
            "DEB_BUILD_PROFILES": " ".join(self.profiles),
            "DPKG_DEB_COMPRESSOR_TYPE": "none",
        }
        as_nobody = 'chown -R 65534:65534 mount/build && chroot --userspec=65534:65534 mount "$@"'
        return [
            *("sh", "-c", as_nobody, "sh", "env"),
            *(f"{name}={value}" for name, value in variables.items()),
            *("sh", "/build/build-source", "--build=binary" if step.builds_all else "--build=any"),
        ]

    def _publish(self, source: Source, version: str, built: list[Path], log: Path) -> None:
        """Packages that hold no machine code, and were not built, are copies of Debian's."""
        names = {file.name.split("_")[0] for file in built}
        rest = [b for b in source.binaries if b.is_for_all_cpus and b.name not in names]
        with tempfile.TemporaryDirectory(dir=self.roots.folder / "layers") as name:
            folder = Path(name)
            if rest:
                exact = [f"{binary.name}={binary.version}" for binary in rest]
                run(*self.apt.command("download", *exact), log=log, cwd=folder)
            files = [
                label(file, source, version, folder) for file in [*built, *folder.glob("*.deb")]
            ]
            self.repository.publish(source.name, version, files)
