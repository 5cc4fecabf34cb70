"""An apt with lists and downloads of its own, so that the machine's are left alone.

It reads the machine's sources, keys, pins and proxy settings. It also takes source packages from
each of those sources, which most machines do not.
"""

import re
import shutil
import sys
from pathlib import Path

import apt_pkg

from programs import Argument, Failure, output_of, run

# The name of each file that `--install` adds to the machine's apt settings.
SETTINGS_NAME = "objro-rebuild"

# These commands are meant for the machine's own packages.
HOOKS = [
    "APT::Update::Pre-Invoke",
    "APT::Update::Post-Invoke",
    "APT::Update::Post-Invoke-Success",
    "APT::Install::Pre-Invoke",
    "APT::Install::Post-Invoke-Success",
    "AptCli::Hooks",
    "DPkg::Pre-Invoke",
    "DPkg::Pre-Install-Pkgs",
    "DPkg::Post-Invoke",
]

# Rebuilt packages win over Debian's, whatever else the machine prefers.
PIN = "Package: /./\nPin: version *+objro\nPin-Priority: 999\n\n"


def with_source_packages(text: str, suffix: str) -> str:
    """Makes each binary source in the text of a .list or .sources file a deb-src too."""
    if suffix == ".sources":
        return re.sub(r"(?im)^types:.*\bdeb(?!-).*$", "Types: deb deb-src", text)
    return re.sub(r"(?m)^[ \t]*deb([ \t].*)$", r"deb\1\ndeb-src\1", text)


def changes(simulation: str, action: str) -> dict[str, str]:
    """The version of each package that `apt-get --simulate` would "Inst" or "Remv"."""
    pattern = r"^Inst (\S+) (?:\[\S+\] )?\((\S+)" if action == "Inst" else r"^Remv (\S+) \[(\S+)\]"
    return dict(re.findall(pattern, simulation, re.MULTILINE))


class PrivateApt:
    def __init__(self, folder: Path) -> None:
        """Writes the settings, and makes apt_pkg use them from now on."""
        self.folder = folder
        self.settings = folder / "apt.conf"
        self.pins = folder / "preferences"
        for name in "lists/partial", "archives/partial":
            (folder / name).mkdir(parents=True, exist_ok=True)
        self._copy_sources()
        pins = Path(apt_pkg.config.find_file("Dir::Etc::preferences"))
        self.pins.write_text(PIN + (pins.read_text() if pins.is_file() else ""))
        values = {
            "Dir::Etc::sourcelist": "/dev/null",
            "Dir::Etc::sourceparts": folder / "sources",
            "Dir::Etc::preferences": self.pins,
            "Dir::State::lists": folder / "lists",
            "Dir::State::extended_states": folder / "extended_states",
            "Dir::Cache": folder,
            "Dir::Cache::archives": folder / "archives",
            "Dir::Cache::pkgcache": "pkgcache.bin",
            "Dir::Cache::srcpkgcache": "srcpkgcache.bin",
            "Dir::Log": folder,
            "Acquire::GzipIndexes": "false",
            "Acquire::Languages": "none",
            "APT::Install-Recommends": "false",
            "APT::Install-Suggests": "false",
            "APT::Get::Assume-Yes": "true",
            "APT::Keep-Downloaded-Packages": "true",
            "quiet": "1",
        }
        self.settings.write_text(
            "".join(f"#clear {name};\n" for name in [*HOOKS, "Acquire::Languages"])
            + "".join(f'{name} "{value}";\n' for name, value in values.items())
        )
        apt_pkg.read_config_file(apt_pkg.config, str(self.settings))

    def _copy_sources(self) -> None:
        copies = self.folder / "sources"
        shutil.rmtree(copies, ignore_errors=True)
        copies.mkdir(mode=0o700)  # a source's address may hold a password
        parts = Path(apt_pkg.config.find_dir("Dir::Etc::sourceparts"))
        files = [Path(apt_pkg.config.find_file("Dir::Etc::sourcelist"))]
        files += sorted([*parts.glob("*.list"), *parts.glob("*.sources")])
        for number, file in enumerate(files):
            if file.is_file() and file.stem != SETTINGS_NAME:
                text = with_source_packages(file.read_text(), file.suffix)
                # apt would use a local mirror's files where they are, which is outside the roots.
                text = re.sub(r"(?<![^\s:\]])file:", "copy:", text)
                (copies / f"{number:03}-{file.name}").write_text(text)

    def command(self, *arguments: Argument) -> list[Argument]:
        return ["apt-get", "-c", self.settings, *arguments]

    def update(self, log: Path) -> None:
        """One source that is out of reach, or has no source packages, does not stop the rest."""
        try:
            run(*self.command("update", "--error-on=any"), log=log)
        except Failure as failure:
            print(f"Not every apt source could be read; {failure}", file=sys.stderr)

    def would_install(self, *arguments: Argument) -> list[str]:
        """Each as NAME=VERSION."""
        simulation = output_of(*self.command("--simulate", *arguments))
        return [f"{name}={version}" for name, version in changes(simulation, "Inst").items()]
