"""The command line."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path


class Options(Namespace):
    packages: list[str]
    install: bool
    dry_run: bool
    yes: bool
    again: bool
    behind: bool
    upgrade: bool
    revert: bool
    docs: bool
    tests: bool
    debug_symbols: bool
    folder: Path | None
    objro_packages: Path | None

    def profiles(self) -> list[str]:
        """Debian's names for the parts of a build that are left out."""
        return ["nodoc"] * (not self.docs) + ["nocheck"] * (not self.tests)


def parse_options() -> Options:
    parser = ArgumentParser(
        prog="objro rebuild",
        usage="%(prog)s [OPTION...] PACKAGE...",
        description="Build Debian's Objective-C packages again, on objro",
        epilog="Example:\n  objro rebuild --install libgnustep-base-dev",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )

    def flag(name: str, text: str) -> None:
        parser.add_argument(name, action="store_true", help=text)

    parser.add_argument("packages", nargs="*", metavar="PACKAGE", help="a binary or source package")
    flag("--install", "install the packages afterwards")
    flag("--dry-run", "print the source packages that would be built, in order")
    flag("--yes", "agree to replace GCC's runtime, and to rebuild what uses it")
    flag("--again", "build the named packages even if they have been built")
    flag("--behind", "list the installed packages of which Debian has newer sources")
    flag("--upgrade", "list those, rebuild them and install them")
    flag("--revert", "put Debian's own packages back")
    flag("--docs", "build the packages' documentation too")
    flag("--tests", "run the packages' tests")
    flag("--debug-symbols", "make -dbgsym packages too")
    parser.add_argument("--folder", type=Path, help="work here, and not in ~/.cache/objro/rebuild")
    parser.add_argument(
        "--objro-packages",
        type=Path,
        metavar="FOLDER",
        help="build with the objro in these .deb files, and not the installed one",
    )
    options = Options()
    parser.parse_intermixed_args(namespace=options)
    if options.behind + options.upgrade + options.revert + bool(options.packages) != 1:
        parser.error("name some packages, or else one of --behind, --upgrade and --revert")
    options.install |= options.upgrade
    return options
