"""The packages that come out: their versions, their dependencies, and what apt makes of them."""

import contextlib
import io
import os
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

import apt_pkg

sys.path.append(str(Path(__file__).parents[2] / "tools/rebuild"))
import stand_ins
import versions
from catalog import Catalog
from label import label
from made_up import DEBIAN, MadeUpMachine, binary_stanza
from plan import Planner
from programs import Failure
from workshop import Workshop

apt_pkg.init()


class Versions(unittest.TestCase):
    def test_each_rebuild_sorts_between_debians_versions(self):
        first = versions.next_version("1:2.0-3", ["1:2.0-3+b1"], None)
        again = versions.next_version("1:2.0-3", ["1:2.0-3+b1"], first)
        secure = versions.next_version("1:2.0-3+deb12u1", ["1:2.0-3+deb12u1"], again)
        order = [
            "1:2.0-3",
            "1:2.0-3+b1",
            first,
            again,
            "1:2.0-3+deb12u1",
            secure,
            "1:2.0-3+deb12u2",
        ]
        for lower, higher in zip(order, order[1:]):
            self.assertLess(apt_pkg.version_compare(lower, higher), 0, (lower, higher))
        self.assertTrue(all(each.endswith("+objro") for each in (first, again, secure)))
        self.assertEqual(versions.debian_version(again), "1:2.0-3")


class Packages(MadeUpMachine):
    def setUp(self):
        super().setUp()
        for key in {key.split("::")[0] for key in apt_pkg.config.keys()}:
            apt_pkg.config.clear(key)
        os.environ.update(self.environment)
        apt_pkg.init()
        self.workshop = Workshop(self.folder)
        self.addCleanup(self.workshop._lock.close)
        self.workshop.apt.update(self.workshop.new_log("update"))
        self.catalog = Catalog(["nocheck"])

    def package(self, control):
        tree = self.root / "trees" / control.split()[1]
        self.write(tree / "DEBIAN/control", control + "Maintainer: a\nDescription: b\n c\n .\n d\n")
        self.write(tree / "file", "contents")
        subprocess.run(["dpkg-deb", "--build", tree], check=True, capture_output=True)
        return tree.with_suffix(".deb")

    def publish(self, source):
        version = "1-1+1+objro"
        built = [
            self.package(binary_stanza(name, version).replace("objro-system", "objro"))
            for name in DEBIAN[source][1]
        ]
        files = [label(file, self.catalog.source(source), version, self.root) for file in built]
        self.workshop.repository.publish(source, version, files)

    def test_a_copy_of_debians_package_gets_our_version(self):
        debians = self.package(
            "Package: libbase-dev\nVersion: 1-1\nArchitecture: all\n"
            "Depends: libbase (= 1-1), glibbase (= 1-1)\n"
        )
        ours = label(debians, self.catalog.source("base"), "1-1+1+objro", self.root)
        self.assertEqual(
            subprocess.check_output(
                ["dpkg-deb", "--field", ours, "Version", "Depends", "Description"], text=True
            ),
            "Version: 1-1+1+objro\n"
            "Depends: objro-system, libbase (= 1-1+1+objro), glibbase (= 1-1)\n"
            "Description: b\n c\n .\n d\n",
        )
        self.assertIn(b"contents", subprocess.check_output(["dpkg-deb", "--fsys-tarfile", ours]))

    def test_apt_keeps_the_two_kinds_apart(self):
        repository = self.workshop.repository
        repository.publish(
            "objro",
            "1",
            [self.package("Package: objro\nVersion: 1\nArchitecture: all\nProvides: make\n")],
        )
        stand_ins.publish(repository, self.catalog, "1")
        self.publish("makefiles")
        self.publish("base")
        install = lambda *names: self.workshop.apt.would_install(
            f"--with-source={repository.index}", "install", *names
        )
        self.assertEqual(
            {package.split("=")[0] for package in install("libbase-dev", "clang")},
            {
                "libbase-dev",
                "libbase",
                "makefiles",
                "clang",
                "objro",
                "objro-system",
                "objro-gobjc",
            },
        )
        with self.assertRaisesRegex(Failure, "(Conflicts|Depends): libobjc4"):
            install("libbase=1-1+1+objro", "unpacker")
        with self.assertRaisesRegex(Failure, "(Conflicts|Depends): libobjc4"):
            install("libbase-dev=1-1+1+objro", "libbase=1-1")

    def test_a_failure_stops_only_what_needs_it(self):
        tried = []

        def build(_, step, log):
            tried.append(step.source.name)
            if step.source.name == "kit":
                raise Failure(f"see {log}")

        steps = Planner(self.catalog, with_docs=False).plan(["editor", "unpacker"])
        with mock.patch("roots.Roots.prepare"), mock.patch("builder.Builder.build", build):
            with contextlib.redirect_stderr(io.StringIO()) as errors:
                failed = self.workshop.build(steps, [], False)
        self.assertEqual(tried, ["makefiles", "base", "kit", "unpacker"])
        self.assertEqual(failed, {"kit", "editor"})
        self.assertRegex(
            errors.getvalue(), "kit was not rebuilt: see .*/logs/kit.log\n.*editor .* needs kit"
        )


unittest.main()
