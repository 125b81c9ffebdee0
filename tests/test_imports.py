"""What import-linter's contracts cannot say."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Late imports and those for type checking count too. A `CycleError` names the circle."""
    graph = grimp.build_graph("core", "storage", "ui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("ui.window.theme") < order.index("ui.window.icons")
