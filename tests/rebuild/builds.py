"""How one source package is built, once it is inside its root."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "tools/rebuild/build-source"
CHANGELOG = """tiny (1) unstable; urgency=low

  * First.

 -- objro <objro@localhost>  Mon, 01 Jan 2024 00:00:00 +0000

"""
CONTROL = """Source: tiny
Maintainer: objro <objro@localhost>
{control}
Package: tiny
Architecture: all
"""
RULES = """#!/usr/bin/make -f
{rules}
clean:
show:
\t@echo $$DEB_BUILD_OPTIONS / $$DEB_BUILD_PROFILES >../seen
"""


class Options(unittest.TestCase):
    def seen_by(self, rules="", control=""):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        debian = folder / "tiny/debian"
        debian.mkdir(parents=True)
        (debian / "changelog").write_text(CHANGELOG)
        (debian / "control").write_text(CONTROL.format(control=control))
        (debian / "rules").write_text(RULES.format(rules=rules))
        (folder / "changelog").write_text(CHANGELOG)
        subprocess.run(["dpkg-source", "--build", "tiny"], cwd=folder, check=True)
        variables = {
            "DEB_BUILD_OPTIONS": "nodoc nocheck parallel=1",
            "DEB_BUILD_PROFILES": "nodoc nocheck",
        }
        command = ["sh", shutil.copy(SCRIPT, folder), "--no-check-builddeps", "--target=show"]
        subprocess.run(command, env=os.environ | variables, check=True)
        return (folder / "seen").read_text().split()

    def test_only_a_package_that_knows_of_nodoc_is_given_it(self):
        self.assertEqual(self.seen_by(rules="# nodoc").count("nodoc"), 2)
        self.assertEqual(self.seen_by(control="Build-Depends: tex <!nodoc>\n").count("nodoc"), 2)
        self.assertEqual(self.seen_by(), ["nocheck", "parallel=1", "/", "nocheck"])


unittest.main()
