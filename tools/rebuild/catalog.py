"""What apt's lists say about Debian's packages, their sources, and what is installed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import apt_pkg

import versions
from programs import Failure

GCC_RUNTIME = "libobjc4"
GCC_COMPILERS = ["gobjc", "gobjc++"]
ANY_COMPILER = ["objc-compiler", "objc++-compiler"]

# A list of dependencies. Each is a list of names, of which any one will do.
Dependencies = list[list[str]]


@dataclass(frozen=True)
class Binary:
    name: str
    version: str
    source: str
    source_version: str
    is_for_all_cpus: bool
    depends: Dependencies

    def depends_on(self, names: Iterable[str]) -> bool:
        return mentions(self.depends, names)


@dataclass(frozen=True)
class Source:
    name: str
    version: str
    binaries: list[Binary]
    build_depends: Dependencies
    # What building its `Architecture: all` packages needs besides.
    build_depends_indep: Dependencies


def mentions(dependencies: Dependencies, names: Iterable[str]) -> bool:
    return any(name in choices for name in names for choices in dependencies)


class Catalog:
    def __init__(self, profiles: Iterable[str] = ()) -> None:
        """Build dependencies are read for these build profiles, such as "nodoc"."""
        apt_pkg.config.set("APT::Build-Profiles", ",".join(profiles))
        self._cache = apt_pkg.Cache(None)
        self._policy = apt_pkg.DepCache(self._cache).policy
        self._records = apt_pkg.PackageRecords(self._cache)
        self._binaries: dict[str, Binary | None] = {}
        self._sources: dict[str, Source] = {}
        self._stanzas: dict[str, list[str]] = defaultdict(list)

    def _describe(self, version: apt_pkg.Version) -> Binary:
        name = version.parent_pkg.name
        self._records.lookup(version.file_list[0])
        groups = [
            *version.depends_list.get("PreDepends", []),
            *version.depends_list.get("Depends", []),
        ]
        return Binary(
            name,
            version.ver_str,
            self._records.source_pkg or name,
            self._records.source_ver or version.ver_str,
            version.arch == "all",
            [[choice.target_pkg.name for choice in group] for group in groups],
        )

    def binary(self, name: str) -> Binary | None:
        """The package that apt would install if there were no rebuilt one."""
        if name not in self._binaries:
            offered = self._cache[name].version_list if name in self._cache else []
            best = max(
                (v for v in offered if v.downloadable and not versions.is_rebuilt(v.ver_str)),
                key=lambda v: (self._policy.get_priority(v), versions.order(v.ver_str)),
                default=None,
            )
            self._binaries[name] = self._describe(best) if best else None
        return self._binaries[name]

    def providers(self, name: str) -> list[Binary]:
        """The package of this name, or else those that provide the name."""
        if binary := self.binary(name):
            return [binary]
        provides = self._cache[name].provides_list if name in self._cache else []
        names = sorted({version.parent_pkg.name for _, _, version in provides})
        return [binary for each in names if (binary := self.binary(each))]

    def installed(self) -> list[Binary]:
        current = [package.current_ver for package in self._cache.packages]
        return sorted((self._describe(each) for each in current if each), key=lambda b: b.name)

    def users_of_gcc_runtime(self) -> list[Binary]:
        if GCC_RUNTIME not in self._cache:
            return []
        users = self._cache[GCC_RUNTIME].rev_depends_list  # type: ignore[attr-defined]
        binaries = [self.binary(name) for name in sorted({use.parent_pkg.name for use in users})]
        return [binary for binary in binaries if binary and binary.depends_on([GCC_RUNTIME])]

    def compiler_sources(self) -> set[str]:
        """GCC and clang. They depend on GCC's runtime only so as to compile for it."""
        names = [GCC_RUNTIME, *GCC_COMPILERS, *ANY_COMPILER]
        return {binary.source for name in names for binary in self.providers(name)}

    def _read_stanzas(self) -> None:
        """apt's own look-up of a source reads all the lists each time, so they are read once."""
        records = apt_pkg.SourceRecords()
        while records.step():
            self._stanzas[records.package].append(records.record)  # type: ignore[attr-defined]
        if not self._stanzas:
            raise Failure("none of this machine's apt sources offers source packages")

    def source(self, name: str) -> Source | None:
        """The version from which Debian's current binaries were built."""
        if not self._stanzas:
            self._read_stanzas()
        if name not in self._sources:
            stanzas = [apt_pkg.TagSection(text) for text in self._stanzas.get(name, [])]
            names = {each.strip() for stanza in stanzas for each in stanza["Binary"].split(",")}
            binaries = [
                b for each in sorted(names) if (b := self.binary(each)) and b.source == name
            ]
            version = max((b.source_version for b in binaries), key=versions.order, default="")
            stanza = next((each for each in stanzas if each["Version"] == version), None)
            if stanza is None:
                return None
            self._sources[name] = Source(
                name,
                version,
                [binary for binary in binaries if binary.source_version == version],
                parse_build_depends(stanza, "Build-Depends", "Build-Depends-Arch"),
                parse_build_depends(stanza, "Build-Depends-Indep"),
            )
        return self._sources[name]


def parse_build_depends(stanza: "apt_pkg.TagSection[str]", *fields: str) -> Dependencies:
    groups = [
        group for field in fields for group in apt_pkg.parse_src_depends(stanza.get(field, ""))
    ]
    return [[name for name, _, _ in group] for group in groups]
