"""A pytest plugin that holds python-graphblas's own tests to the drop-in.

The installed tests lack the file that declares their options, and then pick their modes at random.
"""

import importlib
from collections.abc import Iterator
from pathlib import Path

import pytest

# How many tests pass on SuiteSparse:GraphBLAS 9.4.5, without and with --runslow.
PASSES = {False: 690, True: 727}

# These two of them double a bitmap but not its values. SuiteSparse reads beyond the end of the
# values, and Dioid refuses the arrays.
NEED_AN_OVER_READ = {
    "test_ss_import_export[methods0-False]",
    "test_ss_import_export[methods1-False]",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--drop-in", type=Path, help="the only GraphBLAS library that may be loaded")
    parser.addoption("--runslow", action="store_true", help="run the slow tests too")
    parser.addoption("--nonblocking", action="store_false", dest="blocking", default=True)
    parser.addoption("--blocking", action="store_true", dest="blocking", default=True)
    parser.addoption("--randomly", action="store_true", help="pick the other modes at random")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "slow: runs only with --runslow")


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    refusal = importlib.import_module("graphblas.exceptions").InvalidValue
    for item in items:
        if item.path.name == "test_matrix.py" and item.name in NEED_AN_OVER_READ:
            item.add_marker(pytest.mark.xfail(reason="too few values", raises=refusal, strict=True))


def loaded_graphblas_libraries() -> set[Path]:
    lines = Path("/proc/self/maps").read_text().splitlines()
    paths = {Path(line.split(maxsplit=5)[-1]) for line in lines}
    return {path for path in paths if path.name.startswith("libgraphblas")}


@pytest.fixture(scope="session", autouse=True)
def only_the_drop_in_is_loaded(pytestconfig: pytest.Config) -> Iterator[None]:
    expected = {pytestconfig.getoption("--drop-in").resolve()}
    assert loaded_graphblas_libraries() == expected
    yield
    assert loaded_graphblas_libraries() == expected


def pytest_sessionfinish(session: pytest.Session) -> None:
    """Fails a whole run in which tests were skipped that pass on SuiteSparse."""
    config = session.config
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    is_whole = not (config.getoption("keyword") or hasattr(config, "workerinput"))
    if reporter is None or not is_whole or session.exitstatus != pytest.ExitCode.OK:
        return
    passes = len(reporter.stats.get("passed", []))
    expected = PASSES[config.getoption("--runslow")] - len(NEED_AN_OVER_READ)
    if passes < expected:
        reporter.write_line(f"\nonly {passes} tests passed, but {expected} should")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
