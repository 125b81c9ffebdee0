"""CP-SAT decides order and overlap for a set of jobs. The only code that imports OR-Tools: import it late."""

import ctypes
import os
import sys
from importlib.util import find_spec


def _link_libraries() -> None:
    """Linking OR-Tools is slow. An import stops all other threads meanwhile, and a foreign call does not."""
    if sys.platform == "linux" and (spec := find_spec("ortools.sat.python.cp_model_helper")) and spec.origin:
        ctypes.CDLL(None).dlopen(os.fsencode(spec.origin), sys.getdlopenflags())


_link_libraries()
