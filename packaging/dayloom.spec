# Builds dist/dayloom/, a folder that runs without Python: `make app`.
import shutil
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent


def own_modules():
    """Commands and dialogs are imported by name or late, so all of them are listed."""
    files = (path for folder in ("core", "storage", "ui") for path in (ROOT / folder).rglob("*.py"))
    return [".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in files]


def dependencies(name, found):
    for requirement in map(Requirement, metadata.requires(name) or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            if distribution.name not in found:
                found[distribution.name] = distribution
                dependencies(distribution.name, found)
    return found


def write_licences(folder):
    index = ["Dayloom is built on these packages. Their licence texts are in the folders beside this file.", ""]
    for name, distribution in sorted(dependencies("dayloom", {}).items(), key=lambda pair: pair[0].lower()):
        about = distribution.metadata
        classified = [line.rpartition(":: ")[2] for line in about.get_all("Classifier", []) if line.startswith("License")]
        terms = about["License-Expression"] or ", ".join(classified) or (about["License"] or "").partition("\n")[0]
        index.append(f"{name} {distribution.version}: {terms}")
        for file in distribution.files or ():
            if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")) or "licenses" in file.parts:
                target = folder / name / Path(*file.parts[1:])
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), target)
    (folder / "README.txt").write_text("\n".join([*index, "", (HERE / "qt-notice.txt").read_text()]), encoding="utf-8")
    python_licence = Path(shutil.__file__).with_name("LICENSE.txt")
    for text in (python_licence, *Path("/usr/share/common-licenses").glob("*GPL-3")):
        if text.exists():
            shutil.copyfile(text, folder / ("Python.txt" if text == python_licence else f"{text.name}.txt"))


analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    binaries=collect_dynamic_libs("ortools"),
    datas=[
        (str(ROOT / "resources"), "resources"),
        *collect_data_files("tzdata"),
        *collect_data_files("chardet"),
        *collect_data_files("holidays", includes=["locale/en_US/**"]),
        *copy_metadata("holidays"),
        *copy_metadata("opentelemetry-api"),  # the MCP SDK imports it, and it finds its parts by entry points
        *copy_metadata("dayloom"),  # for the version in About
    ],
    hiddenimports=[
        *own_modules(),
        *collect_submodules("chardet"),  # its compiled parts hide their imports
        *collect_submodules("holidays"),  # it imports a country by name
    ],
    module_collection_mode={"core.assistant.api": "py"},  # it reads its own source
    excludes=["tkinter", "pytest", "hypothesis", "mypy", "setuptools", "PySide6.QtQml", "PySide6.QtQuick"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="dayloom")
COLLECT(program, analysis.binaries, analysis.datas, name="dayloom")

bundle = Path(DISTPATH) / "dayloom"
write_licences(bundle / "licences")
shutil.copy(ROOT / "LICENSE", bundle)
shutil.copy(ROOT / "resources" / "icons" / "dayloom.svg", bundle)
if sys.platform == "linux":
    shutil.copy(HERE / "dayloom.desktop", bundle)
    shutil.copy(HERE / "add-to-menu.sh", bundle)
