"""Which source packages to rebuild for a request, and in what order."""

from dataclasses import dataclass

from catalog import GCC_COMPILERS, GCC_RUNTIME, Binary, Catalog, Dependencies, Source, mentions
from programs import Failure


@dataclass(frozen=True)
class Step:
    source: Source
    # The Objective-C sources whose packages must be installed to build this one.
    needs: list[str]
    # Otherwise its `Architecture: all` packages are taken from Debian.
    builds_all: bool


class Planner:
    def __init__(self, catalog: Catalog, with_docs: bool) -> None:
        self._catalog = catalog
        self._with_docs = with_docs
        self._compilers = catalog.compiler_sources()
        self._linked = {binary.source for binary in catalog.users_of_gcc_runtime()}
        self._named: set[str] = set()

    def is_objective_c(self, source_name: str) -> bool:
        if source_name in self._compilers:
            return False
        if source_name in self._linked:
            return True
        source = self._catalog.source(source_name)
        if not source or not mentions(source.build_depends, GCC_COMPILERS):
            return False
        # A debugger builds with gobjc only for its tests. A build system passes the compiler on.
        return source_name in self._named or any(
            binary.depends_on(GCC_COMPILERS) for binary in source.binaries
        )

    def is_built_by_gcc(self, installed: Binary) -> bool:
        if installed.source in self._compilers:
            return False
        return installed.depends_on([GCC_RUNTIME]) or self.is_objective_c(installed.source)

    def resolve(self, name: str) -> list[Binary]:
        """The packages that a name on the command line stands for. It may be a source's."""
        found = self._catalog.providers(name)
        if len(found) > 1:
            raise Failure(f"{name} is provided by {', '.join(b.name for b in found)}: name one")
        if not found and (source := self._catalog.source(name)):
            found = source.binaries
        if not found:
            raise Failure(f"no package is called {name}")
        self._named.add(found[0].source)
        return found

    def sources_under(self, dependencies: Dependencies) -> list[str]:
        """The Objective-C sources of these packages, and of all that they depend on."""
        seen: dict[str, Binary] = {}
        pending = list(dependencies)
        while pending:
            choices = [binary for name in pending.pop() for binary in self._catalog.providers(name)]
            if choices and choices[0].name not in seen:
                seen[choices[0].name] = choices[0]
                pending += choices[0].depends
        return sorted(filter(self.is_objective_c, {binary.source for binary in seen.values()}))

    def plan(self, packages: list[str]) -> list[Step]:
        """Each step comes after those that it needs. Those of the first package come first."""
        steps: dict[str, Step] = {}
        for package in packages:
            for name in self.sources_under([[package]]):
                self._add(name, steps, [])
        return list(steps.values())

    def _add(self, name: str, steps: dict[str, Step], waiting: list[str]) -> None:
        if name in steps:
            return
        if name in waiting:
            circle = " -> ".join([*waiting[waiting.index(name) :], name])
            raise Failure(f"these need one another in order to be built: {circle}")
        source = self._catalog.source(name)
        if not source:
            raise Failure(f"no apt source offers the source package {name}")
        # What only the `all` packages need is nearly always a typesetter, for their manuals.
        builds_all = self._with_docs or not source.build_depends_indep
        needs = self.sources_under(
            source.build_depends + (source.build_depends_indep if builds_all else [])
        )
        for need in needs:
            self._add(need, steps, [*waiting, name])
        steps[name] = Step(source, needs, builds_all)
