"""`objro rebuild`: from a request to a plan, to packages, to an install. See docs/rebuild.md."""

import os
import signal
import sys
import textwrap

import apt_pkg

import machine
import stand_ins
import versions
from catalog import GCC_COMPILERS, GCC_RUNTIME, Binary, Catalog
from options import Options, parse_options
from plan import Planner
from programs import Argument, Failure
from workshop import Workshop, default_folder


def show(heading: str, names: list[str]) -> None:
    """Notes go to standard error, so that the output of --dry-run is only the plan."""
    text = textwrap.fill(" ".join(names), 78, break_on_hyphens=False, break_long_words=False)
    print(heading, textwrap.indent(text, "  "), sep="\n", file=sys.stderr)


def agrees(question: str, options: Options) -> bool:
    if options.yes or options.dry_run:
        return True
    try:
        return input(f"{question} [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        raise Failure("no answer was given; --yes gives one") from None


def behind_lines(catalog: Catalog) -> list[str]:
    return sorted(
        {
            f"{ours.source} {versions.debian_version(ours.source_version)}"
            f" is behind Debian's {debians.source_version}"
            for ours, debians in machine.behind(catalog)
        }
    )


def agree_to_move(
    catalog: Catalog, planner: Planner, options: Options
) -> tuple[list[str], set[str]]:
    """Asks before the long build. Returns the installed packages to rebuild, and to remove."""
    installed = [
        binary for binary in catalog.installed() if not versions.is_rebuilt(binary.version)
    ]
    to_rebuild: list[str] = []
    if gcc_built := [binary.name for binary in installed if planner.is_built_by_gcc(binary)]:
        show("These were built for GCC's runtime, and cannot stay beside objro's:", gcc_built)
        if agrees("Rebuild them too?", options):
            to_rebuild = [name for name in gcc_built if catalog.binary(name)]

    # clang stays, as objro-system provides what it takes from GCC.
    gcc = {
        binary.source for name in (GCC_RUNTIME, *GCC_COMPILERS) if (binary := catalog.binary(name))
    }
    to_remove = {GCC_RUNTIME} & {binary.name for binary in installed}
    while (
        more := {b.name for b in installed if b.source in gcc and b.depends_on(to_remove)}
        - to_remove
    ):
        to_remove |= more
    if to_remove:
        show("objro takes the place of GCC's Objective-C runtime and compiler:", sorted(to_remove))
        if not agrees("Remove them when the new packages are installed?", options):
            raise Failure("nothing was built or installed")
    return to_rebuild, to_remove


def install_request(workshop: Workshop, catalog: Catalog, names: list[str]) -> list[Argument]:
    """All the installed packages of a rebuilt source move together."""
    repository = workshop.repository
    ours = {k: v for each in repository.sources() for k, v in repository.packages(each).items()}
    installed = {binary.name: binary.version for binary in catalog.installed()}
    moving = [name for name in ours if installed.get(name, ours[name]) != ours[name]]
    request: list[Argument] = [
        f"{name}={ours[name]}" if name in ours else name
        for name in dict.fromkeys([*names, *moving, stand_ins.RUNTIME])
    ]
    request.append(f"-oDir::Etc::preferences={workshop.apt.pins}")
    if "objro" not in installed:
        request.append(f"--with-source={workshop.objro.index}")
    return request


def rebuild(options: Options) -> bool:
    """Returns whether all that was asked for was done."""
    workshop = Workshop(options.folder or default_folder())
    workshop.repository.take_newer_from(machine.installed_repository())
    workshop.apt.update(workshop.new_log("_update"))
    catalog = Catalog(options.profiles())
    planner = Planner(catalog, options.docs)

    named: list[Binary] = [binary for name in options.packages for binary in planner.resolve(name)]
    wanted = [binary.name for binary in named]
    for name in options.packages:
        if not planner.sources_under([[binary.name] for binary in planner.resolve(name)]):
            raise Failure(f"neither {name} nor anything that it depends on is Objective-C")
    also: list[str] = []
    may_remove: set[str] = set()
    if options.upgrade:
        also = [ours.name for ours, _ in machine.behind(catalog)]
        print(
            *behind_lines(catalog) or ["No rebuilt package is behind Debian's"],
            sep="\n",
            file=sys.stderr,
        )
        if not also:
            return True
    elif options.install:
        also, may_remove = agree_to_move(catalog, planner, options)

    again = {binary.source for binary in named if options.again}
    plan = planner.plan(wanted + also)
    steps = [step for step in plan if step.source.name in again or not workshop.has_built(step)]
    if options.dry_run:
        for step in steps:
            print(step.source.name, step.source.version)
        return True

    failed: set[str] = set()
    if steps or options.install:
        workshop.take_objro(catalog, options.objro_packages)
    if steps:
        failed = workshop.build(steps, options.profiles(), options.debug_symbols)
    count = f"{len(plan) - len(failed)} of {len(plan)}"
    print(f"{count} source packages are in {workshop.repository.folder}", flush=True)

    ready = [name for name in wanted + also if failed.isdisjoint(planner.sources_under([[name]]))]
    if options.install and ready:
        names = [name for name in wanted if name in ready]
        request = install_request(workshop, catalog, names)
        machine.install(workshop.repository, request, may_remove, ask=not options.yes)
        machine.keep(names)
    return not failed


def revert(options: Options) -> None:
    catalog = Catalog()
    if names := [binary.name for binary in machine.rebuilt_packages(catalog)]:
        show("Debian's own builds take the place of:", names)
    if not options.dry_run and (not names or agrees("Go on?", options)):
        machine.revert(catalog, ask=not options.yes)


def main() -> int:
    options = parse_options()
    # A root's own users must be able to read what is put in it.
    os.umask(0o022)
    # Otherwise a build would outlive this process, in a folder that is no longer locked.
    for ending in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    try:
        apt_pkg.init()
        if options.behind:
            if lines := behind_lines(Catalog()):
                print(*lines, "`objro rebuild --upgrade` rebuilds and installs these.", sep="\n")
        elif options.revert:
            revert(options)
        elif not rebuild(options):
            return 1
    except (Failure, OSError, apt_pkg.Error) as error:
        print(f"objro: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nobjro: interrupted; the same command goes on from here", file=sys.stderr)
        return 130
    return 0


sys.exit(main())
