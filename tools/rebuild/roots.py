"""Throw-away Debian systems in which to build.

A root is a stack of folders, which overlayfs shows as one. At the bottom is a minimal Debian that
mmdebstrap made, and it is kept between runs. Each layer above adds packages. Most builds need the
same few, such as AppKit's headers, so one run installs those once and shares the layer.

An ordinary user is root only inside a user namespace. Nothing inside a root has a network.
"""

import os
from pathlib import Path
from urllib.parse import quote

import stand_ins
from private_apt import PrivateApt
from programs import Argument, Failure, output_of, run
from repository import Repository

# The names of a root's folders, the top one first.
Stack = list[str]

BASE_PACKAGES = ["?essential", "build-essential", "debhelper", "fakeroot"]
PATH = "/usr/sbin:/usr/bin:/sbin:/bin"


def as_root(*command: Argument) -> list[Argument]:
    user = ["--map-auto", "--map-root-user"] if os.geteuid() != 0 else []
    spaces = ["--mount", "--pid", "--net", "--uts", "--ipc", "--kill-child", "--mount-proc"]
    clean = ["env", "-i", f"PATH={PATH}", "LC_ALL=C.UTF-8", "DEBIAN_FRONTEND=noninteractive"]
    return ["unshare", *user, *spaces, *clean, *command]


class Roots:
    def __init__(self, folder: Path, apt: PrivateApt, repositories: list[Repository]) -> None:
        self.folder = folder
        self._apt = apt
        self._repositories = repositories
        # Each stack that this run has made, by the rebuilt packages that it holds.
        self._stacks: dict[frozenset[str], Stack] = {}
        folder.mkdir(exist_ok=True)

    def prepare(self, log: Path) -> None:
        """Makes the root that every build starts from, with objro in the place of gobjc."""
        try:
            output_of(*as_root("true"))
        except Failure as failure:
            raise Failure(
                f"{failure}\nBuilding needs user namespaces, and a range of IDs for this user in "
                "/etc/subuid and /etc/subgid"
            ) from None
        self.clean()
        self._make_base(log)
        self.install(["base"], "layers/objro", ["install", stand_ins.COMPILER], log)
        self._stacks[frozenset()] = ["layers/objro", "base"]

    def clean(self) -> None:
        self.remove("layers", "overlay", "mount")

    def remove(self, *names: str) -> None:
        """Some of a root's files belong to other users, so this too takes a namespace."""
        output_of(*as_root("rm", "-rf", "--one-file-system", "--", *names), cwd=self.folder)

    def _make_base(self, log: Path) -> None:
        """mmdebstrap is handed the packages, so it needs none of the machine's apt settings."""
        request = ["-o", "Dir::State::status=/dev/null", "install", *BASE_PACKAGES]
        packages = sorted(self._apt.would_install(*request))
        record = self.folder / "base.packages"
        if record.exists() and record.read_text().split() == packages:
            return
        record.unlink(missing_ok=True)
        self.remove("base")
        downloads = self.folder / "layers/downloads"
        downloads.mkdir(parents=True)
        run(*self._apt.command("download", *packages), log=log, cwd=downloads)
        (downloads / "Packages").write_text(
            output_of("apt-ftparchive", "packages", ".", cwd=downloads)
        )
        command = as_root(
            "mmdebstrap",
            "--mode=root",
            "--variant=essential",
            "--include=" + ",".join(package.split("=")[0] for package in packages),
            "--dpkgopt=force-unsafe-io",
            '--aptopt=APT::Sandbox::User "root"',
            "",
            "base",
            f"deb [trusted=yes] copy://{quote(str(downloads))} ./",
        )
        run(*command, log=log, cwd=self.folder)
        (self.folder / "base/etc/hosts").write_text("127.0.0.1 localhost\n::1 localhost\n")
        # Otherwise each install takes seconds to index manual pages.
        (self.folder / "base/var/lib/man-db/auto-update").unlink(missing_ok=True)
        no_daemons = self.folder / "base/usr/sbin/policy-rc.d"
        no_daemons.write_text("#!/bin/sh\nexit 101\n")
        no_daemons.chmod(0o755)
        record.write_text("\n".join(packages))

    def _apt_options(self, status: Path) -> list[Argument]:
        """With --no-remove, apt fails rather than put GCC's runtime in the place of objro."""
        indexes = [f"--with-source={repository.index}" for repository in self._repositories]
        return ["-o", f"Dir::State::status={status}", "--no-remove", *indexes]

    def _status(self, stack: Stack) -> Path:
        return self.folder / stack[0] / "var/lib/dpkg/status"

    def enter(self, stack: Stack, upper: str, command: list[Argument], log: Path) -> None:
        """Runs a command that finds the root at ./mount. Its changes go to the folder `upper`."""
        script = Path(__file__).absolute().with_name("enter")
        run(*as_root("sh", script, ":".join(stack), upper, *command), log=log, cwd=self.folder)

    def install(self, stack: Stack, upper: str, request: list[str], log: Path) -> None:
        """Carries out an apt-get request. The root has no apt: ours runs the root's dpkg."""
        options = self._apt_options(self._status(stack))
        run(*self._apt.command(*options, "--download-only", *request), log=log)
        mount = self.folder / "mount"
        options = self._apt_options(self._status(["mount"]))
        for setting in (
            f"DPkg::Chroot-Directory={mount}",
            "DPkg::Install::Recursive=false",
            "DPkg::Use-Pty=false",
            "APT::Sandbox::User=root",
        ):
            options += ["-o", setting]
        command = self._apt.command(*options, *request)
        # dpkg is given the paths that the packages have outside the root.
        share = 'mkdir -p "mount$0" && mount --bind -o ro "$0" "mount$0" && "$@"'
        self.enter(stack, upper, ["sh", "-c", share, self.folder.parent, *command], log)

    def stack_for(self, request: list[str], log: Path) -> Stack:
        """A root that has the rebuilt packages which an apt-get request would install."""
        options = self._apt_options(self._status(self._stacks[frozenset()]))
        run(*self._apt.command(*options, "--download-only", *request), log=log)
        packages = self._apt.would_install(*options, *request)
        wanted = frozenset(package for package in packages if package.endswith("+objro"))
        if wanted not in self._stacks:
            nearest = self._stacks[max((held for held in self._stacks if held < wanted), key=len)]
            layer = f"layers/{len(self._stacks)}"
            self.remove(layer)
            self.install(nearest, layer, ["install", *sorted(wanted)], log)
            self._stacks[wanted] = [layer, *nearest]
        return self._stacks[wanted]
