"""Part of `make lint`: fails if modules import each other in a circle, even late or only for type checking."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

if __name__ == "__main__":
    graph = grimp.build_graph("core", "storage", "ui", cache_dir=None)
    importers = {module: graph.find_modules_that_directly_import(module) for module in graph.modules}
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        sys.exit(f"These modules import each other in a circle: {' -> '.join(error.args[1])}")
