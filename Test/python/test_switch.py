"""`import dioid`, each time in a new process."""

import re
import subprocess
import sys
from pathlib import Path

import dioid
import pytest

COMMAND = Path(dioid.__file__).parent / "bin" / "dioid"
SCRIPT = """
import graphblas as gb
A = gb.Matrix.from_coo([0, 1], [1, 2], [2, 3], nrows=3, ncols=3)
print((A @ A).new()[0, 2].value)
mapped = {line.split("/")[-1].strip() for line in open("/proc/self/maps")}
print(*sorted(name for name in mapped if name.startswith(("libgraphblas", "libdioid.so"))))
"""


def python(script: str, *launcher: str | Path) -> str:
    command = [*launcher, sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=100)
    return done.stdout + done.stderr


def test_one_line_switches_a_script_and_suitesparse_is_never_loaded() -> None:
    assert python("import dioid" + SCRIPT) == "6\nlibgraphblas.so.9\n"


def test_the_algorithms_use_the_same_library() -> None:
    used = "import dioid, graphblas; dioid.algorithms.pagerank(graphblas.Matrix(bool, 2, 2))"
    assert python(used + SCRIPT) == "6\nlibgraphblas.so.9\n"


def test_importing_too_late_says_what_to_do() -> None:
    output = python(SCRIPT + "import dioid")
    assert "ImportError" in output and "Put `import dioid` before" in output


def test_it_is_never_too_late_under_dioid_exec() -> None:
    output = python(SCRIPT + "import dioid; print(dioid.status().interface)", COMMAND, "exec")
    assert output == "6\nlibgraphblas.so.9\n9.4.5\n"
    assert python("import dioid" + SCRIPT, COMMAND, "exec") == "6\nlibgraphblas.so.9\n"


def test_the_script_still_chooses_threads_and_mode_and_no_symbol_is_global() -> None:
    script = """
import dioid, ctypes, os, sys
assert "numpy" not in sys.modules and "graphblas" not in sys.modules
os.environ["OMP_NUM_THREADS"] = "37"
import graphblas as gb
gb.init("suitesparse", blocking=True)
print(gb.ss.config["nthreads"], gb.ss.about["mode"], hasattr(ctypes.CDLL(None), "GrB_init"))
"""
    assert python(script) == "37 blocking False\n"


@pytest.mark.parametrize("name", ["libgraphblas.so.8", "libgraphblas-12ab.so.10.99.0"])
def test_another_version_keeps_its_library_with_a_note(name: str, tmp_path: Path) -> None:
    (tmp_path / "suitesparse_graphblas").mkdir()
    (tmp_path / "suitesparse_graphblas" / "__init__.py").touch()
    (tmp_path / "suitesparse_graphblas" / "_graphblas.py").write_text(
        f"print('{name}'[:0] + 'ran')"
    )
    output = python(
        f"import dioid, sys; sys.path.insert(0, {str(tmp_path)!r})\n"
        "import suitesparse_graphblas._graphblas"
    )
    assert output.startswith("ran\n") and f"keeps its own {name}" in output


def test_status_tells_the_library_and_counts_calls() -> None:
    before = dioid.status()
    dioid.toolbox.random_matrix("uniform", (9, 9), 20)
    assert before.library.name == "libgraphblas.so.9" and before.interface == "9.4.5"
    assert dioid.status().counters["cpu_calls"] > before.counters["cpu_calls"]
    assert before.gpu in str(before)
    with pytest.raises(ValueError, match="auto, cpu or gpu"):
        dioid.configure(device="tpu")  # type: ignore[arg-type]


def test_the_counters_are_those_of_the_header() -> None:
    header = (Path(__file__).parents[2] / "include" / "dioid.h").read_text()
    names = re.findall(r"DxB_(\w+) = \d+", header.split("} DxB_Counter;")[0].split("enum")[-1])
    assert list(dioid.status().counters) == [name.lower() for name in names]
