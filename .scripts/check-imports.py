"""Fails unless each target lists, in Package.swift, exactly the targets that its files import, and unless each module of
Sources imports only those that are listed below it.

SwiftPM lets a file import any module that happens to be built already, and its own
--explicit-target-dependency-import-check let such an import through. So the compiler is asked for each target's imports.
"""

import json
import pathlib
import subprocess
import sys


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def swift_files(target):
    parent = "Tests" if target["type"] == "test" else "Sources"
    folder = target.get("path") or f"{parent}/{target['name']}"
    return sorted(pathlib.Path(folder).rglob("*.swift"))


def problems(target, all_names):
    files = swift_files(target)
    if not files:
        return

    modules = output_of("swiftc", "-frontend", "-emit-imported-modules", "-module-name", "Checked", "-o", "-", *files)
    imported = set(modules.split()) & all_names
    declared = {dependency["target"][0] for dependency in target["dependencies"]}

    for name in sorted(imported - declared):
        yield f"{target['name']} imports {name}, which Package.swift does not list for it"
    if target["name"] in product_order:
        above = product_order[: product_order.index(target["name"])]
        for name in sorted(imported.intersection(above)):
            yield f"{target['name']} imports {name}, which is above it in Package.swift"
    for name in sorted(declared - imported):
        yield f"Package.swift lists {name} for {target['name']}, which does not import it"


targets = json.loads(output_of("swift", "package", "dump-package"))["targets"]
names = {target["name"] for target in targets}
product_order = [target["name"] for target in targets if pathlib.Path("Sources", target["name"]).is_dir()]
found = [problem for target in targets for problem in problems(target, names)]
sys.exit("\n".join(found) or None)
