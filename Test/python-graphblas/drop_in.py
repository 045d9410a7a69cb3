"""A pytest plugin that holds python-graphblas's own tests to the drop-in.

The installed tests lack the file that declares their options, and then pick their modes at random.
"""

from collections.abc import Iterator
from pathlib import Path

import pytest

# How many tests pass on SuiteSparse:GraphBLAS 9.4.5, without and with --runslow.
PASSES = {False: 690, True: 727}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--drop-in", type=Path, help="the only GraphBLAS library that may be loaded")
    parser.addoption("--runslow", action="store_true", help="run the slow tests too")
    parser.addoption("--nonblocking", action="store_false", dest="blocking", default=True)
    parser.addoption("--blocking", action="store_true", dest="blocking", default=True)
    parser.addoption("--randomly", action="store_true", help="pick the other modes at random")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "slow: runs only with --runslow")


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
    passes, expected = len(reporter.stats.get("passed", [])), PASSES[config.getoption("--runslow")]
    if passes < expected:
        reporter.write_line(f"\nonly {passes} tests passed, but {expected} do on SuiteSparse")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
