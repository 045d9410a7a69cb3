"""Puts the tests on Dioid, and runs those that ask for `device` on each side."""

from collections.abc import Iterator

import dioid
import pytest


def on(device: str) -> Iterator[str]:
    before = dioid.status()
    if device == "gpu" and not before.has_gpu:
        pytest.skip(before.gpu)
    dioid.configure(device="gpu" if device == "gpu" else "cpu")
    yield device
    after = dioid.status().counters
    dioid.configure(device="auto")
    assert after[f"{device}_calls"] > before.counters[f"{device}_calls"]
    assert after["declines"] == before.counters["declines"]


@pytest.fixture(params=["cpu", "gpu"])
def device(request: pytest.FixtureRequest) -> Iterator[str]:
    yield from on(request.param)


@pytest.fixture
def gpu() -> Iterator[str]:
    yield from on("gpu")
