"""A local apt repository, with a folder for each source package.

A folder appears only when it is whole, so the repository is also the record of what has been built.
"""

import shutil
from pathlib import Path

import apt_pkg

import versions
from programs import output_of

# What an apt pin can know the repository by.
ORIGIN = "objro-rebuild"


class Repository:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.index = folder / "Packages"

    def sources(self) -> list[str]:
        return sorted(index.parent.name for index in self.folder.glob("[!.]*/Packages"))

    def packages(self, source: str) -> dict[str, str]:
        """The version of each package that was built from a source."""
        index = self.folder / source / "Packages"
        if not index.exists():
            return {}
        with apt_pkg.TagFile(str(index)) as stanzas:
            return {stanza["Package"]: stanza["Version"] for stanza in stanzas}

    def version(self, source: str) -> str | None:
        index = self.folder / source / "version"
        return index.read_text().strip() if index.exists() else None

    def publish(self, source: str, version: str, files: list[Path]) -> None:
        """Copies in the packages of a source, in place of any earlier ones."""
        staging = self.folder / ".new"
        shutil.rmtree(staging, ignore_errors=True)
        new = staging / source
        new.mkdir(parents=True)
        for file in files:
            shutil.copyfile(file, new / file.name)
        (new / "version").write_text(version + "\n")
        (new / "Packages").write_text(output_of("apt-ftparchive", "packages", source, cwd=staging))
        if (self.folder / source).exists():
            (self.folder / source).rename(staging / ".old")
        new.rename(self.folder / source)
        shutil.rmtree(staging)
        self.write_index()

    def take_newer_from(self, other: "Repository") -> None:
        for source in other.sources():
            ours, theirs = self.version(source), other.version(source)
            if theirs and (not ours or versions.order(ours) < versions.order(theirs)):
                self.publish(source, theirs, list((other.folder / source).glob("*.deb")))

    def write_index(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        parts = [(self.folder / source / "Packages").read_text() for source in self.sources()]
        self.index.write_text("".join(parts))
        release = self.folder / "Release"
        release.unlink(missing_ok=True)
        options = ["-o", f"APT::FTPArchive::Release::Origin={ORIGIN}"]
        release.write_text(output_of("apt-ftparchive", *options, "release", self.folder))
