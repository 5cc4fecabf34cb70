"""What the command decides to build, and what it asks first."""

import fcntl
import subprocess
import unittest

from made_up import MadeUpMachine


class Plans(MadeUpMachine):
    def test_what_a_package_needs_comes_first(self):
        self.assertEqual(
            self.rebuild("--dry-run", "libbase-dev").stdout, "makefiles 1-1\nbase 1-1\n"
        )

    def test_objective_c_is_found_behind_other_packages(self):
        self.assertEqual(self.plan("desktop"), ["makefiles", "base", "kit", "editor"])

    def test_a_source_may_be_named(self):
        self.assertEqual(self.plan("kit"), ["makefiles", "base", "kit"])

    def test_a_package_that_only_builds_with_gobjc_is_rebuilt_if_named(self):
        self.assertEqual(self.plan("debugger"), ["debugger"])

    def test_tests_bring_their_own_needs(self):
        self.assertIn("tester", self.plan("--tests", "editor"))

    def test_nothing_is_built_twice(self):
        self.record_as_built("makefiles", "1-1+1+objro")
        self.record_as_built("base", "1-1+b2+3+objro")
        self.assertEqual(self.plan("unpacker"), ["unpacker"])
        self.assertEqual(self.plan("--again", "libbase"), ["base"])
        self.offer(makefiles="1-1+deb12u1")
        self.assertEqual(self.plan("libbase"), ["makefiles"])

    def test_bad_requests(self):
        self.assert_refused(self.rebuild("nonesuch"), "no package is called nonesuch")
        self.assert_refused(self.rebuild("shell"), "neither shell nor")
        self.assert_refused(self.rebuild("clang"), "neither clang nor")
        self.assert_refused(self.rebuild("hen"), "hen -> egg -> hen")
        self.assert_refused(self.rebuild("libbase"), "--objro-packages")
        self.assertEqual(self.rebuild().returncode, 2)


class Sources(MadeUpMachine):
    def test_the_machines_settings_are_only_read(self):
        self.write(
            "etc/apt/apt.conf.d/hook", f'APT::Update::Post-Invoke:: "touch {self.root}/var/x";'
        )
        files = lambda: {
            p: p.stat().st_mtime_ns for d in ("etc", "var") for p in (self.root / d).rglob("*")
        }
        before = files()
        self.plan("libbase")
        self.assertEqual(files(), before)

    def test_the_newer_format_and_a_source_that_is_gone(self):
        self.write("etc/apt/sources.list", f"deb [trusted=yes] file:{self.root}/gone ./\n")
        self.write(
            "etc/apt/sources.list.d/debian.sources",
            f"Types: deb\r\nURIs: file:{self.archive}\r\nSuites: ./\r\nTrusted: yes\r\n",
        )
        self.assertEqual(self.plan("libbase"), ["makefiles", "base"])


class Folder(MadeUpMachine):
    def test_one_with_other_files_is_refused(self):
        self.write(self.folder / "logs/mine", "")
        self.assert_refused(self.rebuild("libbase"), "holds other files")

    def test_one_run_at_a_time(self):
        self.plan("libbase")
        with open(self.folder / "objro-rebuild.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assert_refused(self.rebuild("libbase"), "another run")


class Moving(MadeUpMachine):
    def setUp(self):
        super().setUp()
        self.install("libobjc4", "libobjc-dev", "clang", "debugger", "libbase", "unpacker")

    def test_what_gcc_built_is_rebuilt_too(self):
        self.assertEqual(self.plan("--install", "libkit"), ["makefiles", "base", "kit", "unpacker"])
        self.assertNotIn("unpacker", self.plan("libkit"))

    def test_the_user_is_asked_before_anything_is_built(self):
        result = self.rebuild("--install", "libkit", answers="y\nn\n")
        self.assert_refused(result, "nothing was built or installed")
        self.assertIn("\n  libbase unpacker\n", result.stderr)
        self.assertIn("\n  libobjc-dev libobjc4\n", result.stderr)

    def test_silence_is_not_consent(self):
        self.assert_refused(self.rebuild("--install", "libkit"), "no answer")


class Updates(MadeUpMachine):
    def behind(self):
        (self.root / "var/lib/apt/lists/partial").mkdir(parents=True, exist_ok=True)
        (self.root / "var/cache/apt/archives/partial").mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "update"], env=self.environment, capture_output=True, check=True)
        result = self.rebuild("--behind")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_a_security_update_is_shown_and_planned(self):
        self.install("libbase", "unpacker", version="1-1+1+objro")
        for source in "makefiles", "base", "unpacker":
            self.record_as_built(source, "1-1+1+objro")
        self.assertEqual(self.behind(), "")
        self.assertEqual(self.plan("--upgrade"), [])
        self.offer(unpacker="1-1+deb12u1", kit="2-1")
        self.assertEqual(
            self.behind().splitlines()[:-1], ["unpacker 1-1 is behind Debian's 1-1+deb12u1"]
        )
        self.assertEqual(self.plan("--upgrade"), ["unpacker"])


unittest.main()
