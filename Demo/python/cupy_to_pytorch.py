#!/usr/bin/env python3
"""Passes a CuPy matrix to Dioid, and a result to PyTorch, with no copy of indices or values."""

from typing import Any

import cupy  # type: ignore[import-not-found]
import cupyx.scipy.sparse  # type: ignore[import-not-found]
import dioid
import numpy
import scipy.sparse
import torch  # type: ignore[import-not-found]

N = 2000
BYTES_DOWNLOADED = 4


def on_gpu(matrix: dioid.Object, receiver: Any) -> list[Any]:
    arrays = dioid.export_matrix(matrix, dioid.CSR)
    names = ("offsets", "columns", "values")
    return [receiver.from_dlpack(dioid.Lent(arrays[name], dioid.GPU)) for name in names]


def main() -> None:
    dioid.call("DxB_Option_set", 0, 2)  # DxB_DEVICE_GPU, since the example is small
    on_host = numpy.random.default_rng(1).random((N, N), dtype=numpy.float32)
    on_host *= on_host < 0.01
    dense = cupy.asarray(on_host)
    # Only sorted rows can be shared, and CuPy's conversion from dense does not promise them.
    given = cupyx.scipy.sparse.csr_matrix(scipy.sparse.csr_matrix(on_host))

    a = dioid.import_matrix(
        dioid.CSR, given.shape, offsets=given.indptr, columns=given.indices, values=given.data
    )
    _, columns, values = on_gpu(a, torch)
    assert (columns.data_ptr(), values.data_ptr()) == (given.indices.data.ptr, given.data.data.ptr)
    print("Dioid reads CuPy's indices and values where they are")

    square = dioid.new("GrB_Matrix_new", "GrB_FP32", N, N)
    dioid.call("GxB_Matrix_Option_set_INT32", square, 7036, 2)  # sparsity control: GxB_SPARSE
    dioid.call("GrB_mxm", square, None, None, "GrB_PLUS_TIMES_SEMIRING_FP32", a, a, None)
    result = torch.sparse_csr_tensor(*on_gpu(square, torch), size=(N, N), check_invariants=True)
    assert torch.allclose(result.to_dense(), torch.from_dlpack(dense @ dense), atol=1e-9)
    print("PyTorch has the product, which equals CuPy's")

    _, columns, values = on_gpu(square, cupy)
    assert columns.data.ptr == result.col_indices().data_ptr()
    assert values.data.ptr == result.values().data_ptr()
    print("Dioid, PyTorch and CuPy share one copy of it")

    fetched = dioid.number("DxB_Counter_get", BYTES_DOWNLOADED)
    print(f"{fetched} bytes came to the host, where the ends of the offsets are checked")
    assert fetched < given.indices.nbytes


if __name__ == "__main__":
    main()
