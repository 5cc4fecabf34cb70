"""Marks a package as one of ours. Only its control file changes."""

import re
import tempfile
from pathlib import Path

import apt_pkg

import stand_ins
from catalog import GCC_COMPILERS, Source
from programs import output_of


def labelled_control(text: str, source: Source, version: str) -> str:
    """Adds the dependency that keeps GCC's packages out, and gives Debian's own our version."""
    stanza = apt_pkg.TagSection(text)
    fields = {key: stanza[key] for key in stanza.keys()}
    if fields["Version"] == source.version:
        fields["Version"] = version
        for binary in source.binaries:
            exact = rf"(?<![^\s,|])({re.escape(binary.name)} \(=) {re.escape(binary.version)}\)"
            for key in fields.keys() & {"Pre-Depends", "Depends", "Recommends", "Suggests"}:
                fields[key] = re.sub(exact, rf"\1 {version})", fields[key])
    # apt tries a real package before one that provides its name, unless that one comes first.
    depends = fields.get("Depends", "")
    names = [[name for name, _, _ in group] for group in apt_pkg.parse_depends(depends)]
    first = [stand_ins.RUNTIME] + [stand_ins.COMPILER] * any(
        [name] in names for name in GCC_COMPILERS
    )
    fields["Depends"] = ", ".join(filter(None, [*first, depends]))
    return "".join(f"{key}: {value}\n" for key, value in fields.items())


def label(package: Path, source: Source, version: str, folder: Path) -> Path:
    """Writes the marked package in a folder. Its files stay packed, so they keep their owners."""
    with tempfile.TemporaryDirectory(dir=folder) as name:
        parts = Path(name)
        output_of("ar", "x", package, cwd=parts)
        output_of("dpkg-deb", "--control", package, parts / "DEBIAN")
        control = parts / "DEBIAN/control"
        text = labelled_control(control.read_text(), source, version)
        control.write_text(text)
        output_of("tar", "--owner=0", "--group=0", "-cf", "control.tar", "-CDEBIAN", ".", cwd=parts)
        fields = apt_pkg.TagSection(text)
        without_epoch = fields["Version"].split(":")[-1]
        result = folder / f"{fields['Package']}_{without_epoch}_{fields['Architecture']}.deb"
        output_of(
            "ar", "qcS", result, "debian-binary", "control.tar", *parts.glob("data.*"), cwd=parts
        )
    return result
