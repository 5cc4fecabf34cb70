"""The machine's own packages: moving them to objro, finding those behind, and the way back.

This is the only part that changes the machine, and it runs its commands through sudo.
"""

import os
import tempfile
from pathlib import Path

import apt_pkg

import stand_ins
import versions
from catalog import Binary, Catalog
from private_apt import SETTINGS_NAME, changes
from programs import Argument, Failure, output_of, run
from repository import ORIGIN, Repository

# apt trusts these packages, so they are copied to where only root can change them.
REPOSITORY = Path("/var/lib/objro/repository")

SOURCE_LIST = Path(f"/etc/apt/sources.list.d/{SETTINGS_NAME}.list")
SETTINGS = {
    SOURCE_LIST: f"deb [trusted=yes] file:{REPOSITORY} ./\n",
    # A newer package from Debian is built by GCC, so it must not replace a rebuilt one.
    Path(f"/etc/apt/preferences.d/{SETTINGS_NAME}"): (
        f"Package: *\nPin: release o={ORIGIN}\nPin-Priority: 999\n"
    ),
    # That hides Debian's updates from `apt upgrade`, so `apt update` names them.
    Path(f"/etc/apt/apt.conf.d/80{SETTINGS_NAME}"): (
        'APT::Update::Post-Invoke-Success:: "if [ -d /usr/share/objro/rebuild ]; '
        'then /usr/bin/objro rebuild --behind || true; fi";\n'
    ),
}


def installed_repository() -> Repository:
    return Repository(Path(apt_pkg.config.find_dir("Dir")) / REPOSITORY.relative_to("/"))


def run_as_root(*command: Argument) -> None:
    run(*([] if os.geteuid() == 0 else ["sudo"]), *command)


def rebuilt_packages(catalog: Catalog) -> list[Binary]:
    ours = stand_ins.RUNTIME, stand_ins.COMPILER
    return [b for b in catalog.installed() if versions.is_rebuilt(b.version) and b.name not in ours]


def behind(catalog: Catalog) -> list[tuple[Binary, Binary]]:
    """Each rebuilt package of which Debian has a newer source, with Debian's package."""
    pairs = [(ours, catalog.binary(ours.name)) for ours in rebuilt_packages(catalog)]
    return [
        (ours, debians)
        for ours, debians in pairs
        if debians and versions.is_behind(ours.source_version, debians.source_version)
    ]


def apt_install(arguments: list[Argument], may_remove: set[str], ask: bool) -> None:
    """apt goes ahead by itself only if it removes nothing but what the user has agreed to."""
    simulation = output_of("apt-get", "--simulate", "install", *arguments)
    others = sorted(changes(simulation, "Remv").keys() - may_remove)
    if others and not ask:
        raise Failure(f"nothing was installed, as that would remove {', '.join(others)}")
    answer = ["-o", "APT::Get::Assume-Yes=false"] if others else ["--yes"]
    # apt takes a package that is named with its version for one that the user asked for.
    automatic = output_of("apt-mark", "showauto").split()
    run_as_root("apt-get", *answer, "install", *arguments)
    if moved := changes(simulation, "Inst").keys() & automatic:
        run_as_root("apt-mark", "-qq", "auto", *sorted(moved))


def install(
    repository: Repository, packages: list[Argument], may_remove: set[str], ask: bool
) -> None:
    """Installs packages, and only then adds the repository to apt's settings."""
    try:
        run_as_root("apt-get", "-qq", "update")
    except Failure:
        pass  # apt has said which source it could not read, and the others may be enough
    apt_install([f"--with-source={repository.index}", *packages], may_remove, ask)

    new = REPOSITORY.with_suffix(".new")
    run_as_root("mkdir", "-p", new.parent)
    run_as_root("rm", "-rf", new)
    run_as_root("cp", "-R", repository.folder, new)
    run_as_root("rm", "-rf", REPOSITORY)
    run_as_root("mv", new, REPOSITORY)
    for path, text in SETTINGS.items():
        with tempfile.NamedTemporaryFile("w") as file:
            print(text, end="", file=file, flush=True)
            run_as_root("install", "-D", "-m644", file.name, path)
    only_ours = [f"Dir::Etc::sourcelist={SOURCE_LIST}", "Dir::Etc::sourceparts=-"]
    run_as_root(
        "apt-get", "-qq", "update", "--no-list-cleanup", *(f"-o{each}" for each in only_ours)
    )


def keep(names: list[str]) -> None:
    """Keeps packages from `apt autoremove`."""
    if names:
        run_as_root("apt-mark", "-qq", "manual", *names)


def revert(catalog: Catalog, ask: bool) -> None:
    """Puts Debian's packages back, and takes away all that `install` added."""
    ours = {stand_ins.RUNTIME, stand_ins.COMPILER} & {b.name for b in catalog.installed()}
    debians = [catalog.binary(binary.name) for binary in rebuilt_packages(catalog)]
    request = [f"{binary.name}={binary.version}" for binary in debians if binary]
    if ours:
        apt_install(["--allow-downgrades", *request, *(f"{name}-" for name in ours)], ours, ask)
    run_as_root("rm", "-rf", *SETTINGS, REPOSITORY.parent)
