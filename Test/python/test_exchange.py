"""Matrices and vectors to and from SciPy, CuPy and PyTorch."""

import gc
import weakref
from typing import Any

import dioid
import graphblas as gb
import numpy
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

N = 2000


def sample(dtype: str = "float32") -> Any:
    random = numpy.random.default_rng(1)
    dense = random.integers(1, 9, (N, N)) * (random.random((N, N)) < 0.01)
    return scipy.sparse.csr_array(dense.astype(dtype))


@pytest.fixture
def torch() -> Any:
    return pytest.importorskip("torch")


@pytest.fixture
def cupy() -> Any:
    return pytest.importorskip("cupy")


def traffic() -> int:
    counters = dioid.status().counters
    return counters["bytes_uploaded"] + counters["bytes_downloaded"]


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint64", "float32", "complex128"])
@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil"])
def test_scipy_matrices_come_back_equal(dtype: str, form: str) -> None:
    s = sample(dtype)[:50]
    A = dioid.from_array(s.asformat(form))
    assert A.isequal(gb.io.from_scipy_sparse(s), check_dtype=True)
    back = dioid.to_scipy(A.T)
    assert back.dtype == s.dtype and (back != s.T).nnz == 0


def test_stored_zeros_stay_and_repeats_are_added() -> None:
    s = scipy.sparse.coo_array(([0, 2, 3], ([0, 1, 1], [0, 2, 2])), shape=(2, 3))
    assert dioid.from_array(s).to_dicts() == {0: {0: 0}, 1: {2: 5}}
    v = dioid.from_array(scipy.sparse.coo_array(numpy.array([0, 7, 0])))
    assert (v.size, v.to_dict()) == (3, {1: 7})
    assert dioid.to_scipy(dioid.from_array(scipy.sparse.csr_array((2, 0)))).shape == (2, 0)


def test_dense_arrays_of_any_strides() -> None:
    dense = numpy.arange(24.0).reshape(4, 6)
    for array in (dense, dense.T, dense[::2, ::-3], dense[:, 1]):
        assert_array_equal(dioid.to_scipy(dioid.from_array(array), fill=0), array)


def test_absent_entries_need_a_fill_which_is_never_cut_short() -> None:
    v = gb.Vector.from_coo([1], [200], "UINT8", size=3)
    with pytest.raises(ValueError, match="2 of the vector's places"):
        dioid.to_scipy(v)
    assert dioid.to_scipy(v, fill=0).dtype == "uint8"
    for fill in (0, -1, 1000, 0.5, numpy.inf, numpy.nan):
        assert_array_equal(dioid.to_scipy(v, fill=fill), [fill, 200, fill])
    assert v.nvals == 1


def test_by_default_neither_side_sees_the_others_writes() -> None:
    s = sample()
    A, total = dioid.from_array(s), s.sum()
    s.data[:] = 0
    dioid.to_scipy(A).data[:] = 0
    assert A.reduce_scalar().new() == total


def test_shared_memory_lasts_as_long_as_either_side_and_no_longer() -> None:
    array = numpy.arange(1000)
    v, alive = dioid.from_array(array, copy=False), weakref.ref(array)
    back = dioid.to_scipy(v, copy=False)
    assert numpy.shares_memory(back, array) and not back.flags.writeable
    v[0] = 7
    del array, v
    assert back[0] == 0 and alive() is not None
    del back
    gc.collect()
    assert alive() is None


def test_what_cannot_be_taken_is_refused_and_let_go() -> None:
    array = numpy.ones(3, "float16")
    alive = weakref.ref(array)
    with pytest.raises(gb.exceptions.GraphblasException, match="16"):
        dioid.from_array(array, copy=False)
    del array
    gc.collect()
    assert alive() is None
    with pytest.raises(ValueError, match="this has 3"):
        dioid.from_array(numpy.ones((2, 2, 2)))
    with pytest.raises(TypeError, match="not a list"):
        dioid.to_scipy([1])


@pytest.mark.parametrize("form", ["csr", "csc", "coo"])
def test_cupy_to_pytorch_never_touches_the_host(cupy: Any, torch: Any, gpu: str, form: str) -> None:
    sparse = pytest.importorskip("cupyx.scipy.sparse")
    s = sample()
    given, before = sparse.csr_matrix(scipy.sparse.csr_matrix(s)).asformat(form), traffic()
    A = dioid.from_array(given)
    square = dioid.to_torch(A @ A)
    back = dioid.to_cupy(dioid.from_array(square))
    assert traffic() - before < 1000  # the ends of the offsets are checked on the host
    assert square.is_cuda and square.layout == torch.sparse_csr
    assert_allclose(square.to_dense().cpu().numpy(), (s @ s).toarray())
    assert_allclose(back.get().toarray(), (s @ s).toarray())


def test_vectors_share_gpu_memory_only_if_asked(cupy: Any, torch: Any, gpu: str) -> None:
    x, before = torch.arange(10**5, device="cuda"), traffic()
    v = dioid.from_array(x, copy=False)
    assert dioid.to_cupy(v, copy=False).data.ptr == x.data_ptr()
    dioid.to_torch(v).zero_()
    odd = v.select("!=", 0).new().apply("+", right=1).new()
    assert cupy.array_equal(dioid.to_cupy(odd, fill=1), cupy.arange(10**5) + 1)
    assert traffic() - before < 1000


@pytest.mark.parametrize("layout", ["strided", "sparse_coo", "sparse_csr", "sparse_csc"])
def test_pytorch_tensors_on_either_side(torch: Any, device: str, layout: str) -> None:
    dense = torch.tensor(sample()[:40].toarray(), device="cuda" if device == "gpu" else "cpu")
    tensor = (
        dense.clone() if layout == "strided" else dense.to_sparse(layout=getattr(torch, layout))
    )
    A = dioid.from_array(tensor.requires_grad_())
    assert torch.equal(dioid.to_torch(A * 2, gpu=device == "gpu", fill=0), 2 * dense)
