"""The two packages that take the place of GCC's runtime and compiler.

Rebuilt packages have the names and sonames of Debian's. Each depends on objro-system, which
conflicts with the libobjc4 that Debian's depend on, so that apt never installs the two kinds
together. objro-gobjc satisfies whatever asks for gobjc.

They are made here, and not by `make deb`, so that installing objro does not remove GCC's runtime.
"""

import tempfile
from pathlib import Path

import apt_pkg

import versions
from catalog import ANY_COMPILER, GCC_COMPILERS, GCC_RUNTIME, Catalog
from programs import Failure, output_of
from repository import Repository

RUNTIME = "objro-system"
COMPILER = "objro-gobjc"

# With this folder first on PATH, a build that runs gcc by name runs objro.
COMPILER_LINKS = "/usr/lib/objro/gcc"
DRIVERS = {"gcc": "objro-gcc", "cc": "objro-gcc", "g++": "objro-g++", "c++": "objro-g++"}


def make_package(folder: Path, fields: dict[str, str], links: dict[str, str]) -> Path:
    tree = folder / fields["Package"]
    (tree / "DEBIAN").mkdir(parents=True)
    fields = {"Maintainer": "objro <objro@localhost>", "Section": "devel", **fields}
    (tree / "DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in fields.items() if v))
    for name, target in links.items():
        link = tree / COMPILER_LINKS.lstrip("/") / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(f"/usr/bin/{target}")
    file = folder / "{Package}_{Version}_{Architecture}.deb".format(**fields)
    output_of("dpkg-deb", "--root-owner-group", "--build", tree, file)
    return file


def publish(repository: Repository, catalog: Catalog, objro_version: str) -> None:
    version = f"{objro_version}+1+objro"
    last = repository.version(RUNTIME)
    if last and not versions.is_behind(last, objro_version):
        return
    compilers = [binary for name in GCC_COMPILERS if (binary := catalog.binary(name))]
    if not compilers:
        raise Failure("this machine's apt sources do not offer gobjc")
    # clang depends on the headers of GCC's runtime, and would be removed with them.
    sources = catalog.compiler_sources()
    headers = [binary.name for binary in catalog.users_of_gcc_runtime() if binary.source in sources]
    runtime = {
        "Package": RUNTIME,
        "Version": version,
        "Architecture": "all",
        "Conflicts": GCC_RUNTIME,
        "Provides": ", ".join(name for name in headers if name.endswith("-dev")),
        "Description": "marks this system's Objective-C packages as built for objro",
    }
    compiler = {
        "Package": COMPILER,
        "Version": version,
        "Architecture": apt_pkg.config.find("APT::Architecture"),
        "Depends": f"{RUNTIME}, objro (>= {objro_version}), make",
        "Conflicts": ", ".join(GCC_COMPILERS),
        "Provides": ", ".join([f"{b.name} (= {b.version})" for b in compilers] + ANY_COMPILER),
        "Description": "objro in the place of GCC's Objective-C compiler",
    }
    triplet = output_of("dpkg-architecture", "--query", "DEB_HOST_GNU_TYPE").strip()
    links = DRIVERS | {f"{triplet}-{name}": DRIVERS[name] for name in ("gcc", "g++")}
    with tempfile.TemporaryDirectory() as name:
        files = [make_package(Path(name), runtime, {}), make_package(Path(name), compiler, links)]
        repository.publish(RUNTIME, version, files)
