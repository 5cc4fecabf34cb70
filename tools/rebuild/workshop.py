"""The folder in which packages are rebuilt, and the run through a plan."""

import fcntl
import os
import sys
import tempfile
import time
from pathlib import Path

import apt_inst
import apt_pkg

import stand_ins
import versions
from builder import Builder, stage
from catalog import Catalog
from plan import Step
from private_apt import PrivateApt
from programs import Failure, output_of
from repository import Repository
from roots import Roots


def default_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "objro/rebuild"


def version_of(package: Path) -> str:
    control = apt_inst.DebFile(str(package)).control.extractdata("control")
    return apt_pkg.TagSection(control.decode())["Version"]


class Workshop:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        if '"' in str(self.folder) or "\n" in str(self.folder):
            raise Failure(
                f"apt cannot use a folder with a quote or a new line in its path: {folder}"
            )
        self._claim()
        self.repository = Repository(self.folder / "repository")
        # objro's own packages, which each root needs.
        self.objro = Repository(self.folder / "objro")
        self.apt = PrivateApt(self.folder / "apt")

    def _claim(self) -> None:
        """A run replaces things in its folder, so that must be ours, and no other run's."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = self.folder / "objro-rebuild.lock"
        if not lock.exists() and any(self.folder.iterdir()):
            raise Failure(f"{self.folder} holds other files: name a new or empty folder")
        self._lock = lock.open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"another run is using {self.folder}") from None

    def new_log(self, name: str) -> Path:
        log = self.folder / "logs" / f"{name}.log"
        log.parent.mkdir(exist_ok=True)
        log.write_text("")
        return log

    def has_built(self, step: Step) -> bool:
        version = self.repository.version(step.source.name)
        return version is not None and not versions.is_behind(version, step.source.version)

    def take_objro(self, catalog: Catalog, packages: Path | None) -> None:
        """Takes objro's packages from a folder, or else packs the installed ones again."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            if not packages:
                installed = [b.name for b in catalog.installed() if b.source == "objro"]
                if "objro" not in installed:
                    raise Failure(
                        "objro's Debian packages are not installed: "
                        "install them, or name their folder with --objro-packages"
                    )
                packages = Path(name)
                output_of("fakeroot", "-u", "dpkg-repack", "-d-Znone", *installed, cwd=packages)
            drivers = list(packages.glob("objro_*.deb"))
            if len(drivers) != 1:
                raise Failure(f"{packages} must hold one objro_*.deb, as `make deb` leaves it")
            version = version_of(drivers[0])
            self.objro.publish("objro", version, list(packages.glob("*.deb")))
        stand_ins.publish(self.repository, catalog, version)

    def build(self, steps: list[Step], profiles: list[str], debug_symbols: bool) -> set[str]:
        """Builds what it can, and returns the sources that it could not."""
        roots = Roots(self.folder / "roots", self.apt, [self.objro, self.repository])
        builder = Builder(self.apt, roots, self.repository, profiles, debug_symbols)
        failures: dict[str, str] = {}
        try:
            print("Preparing a root to build in", flush=True)
            with stage("no root could be made"):
                roots.prepare(self.new_log("_root"))
            for number, step in enumerate(steps, 1):
                name = step.source.name
                print(f"[{number}/{len(steps)}] {name} {step.source.version}:", end=" ", flush=True)
                if missing := [need for need in step.needs if need in failures]:
                    failures[name] = f"it needs {', '.join(missing)}"
                    print("skipped")
                    continue
                start = time.monotonic()
                try:
                    builder.build(step, self.new_log(name))
                    print(f"built in {time.monotonic() - start:.0f} s")
                except Failure as failure:
                    failures[name] = str(failure)
                    print("failed")
        finally:
            sys.stdout.flush()
            for name, cause in failures.items():
                print(f"objro: {name} was not rebuilt: {cause}", file=sys.stderr)
            if (roots.folder / "layers").exists():
                roots.clean()
        return set(failures)
