#!/usr/bin/env python3
"""Passes a CuPy matrix to python-graphblas, and a result to PyTorch, with no copy of either."""

import cupy
import cupyx.scipy.sparse
import dioid
import scipy.sparse
import torch

N = 2000


def main() -> None:
    dioid.configure(device="gpu")  # since the example is small
    # Only sorted rows can be shared, and CuPy's conversion from dense does not promise them.
    given = cupyx.scipy.sparse.csr_matrix(scipy.sparse.random(N, N, 0.01, "csr", "float32"))

    A = dioid.from_array(given, copy=False)
    again = dioid.to_cupy(A, copy=False)
    assert (again.indices.data.ptr, again.data.data.ptr) == (
        given.indices.data.ptr,
        given.data.data.ptr,
    )
    print("Dioid reads CuPy's indices and values where they are")

    square = (A @ A).new()
    square.ss.config["sparsity_control"] = "sparse"
    result = dioid.to_torch(square, copy=False)
    wanted = torch.from_dlpack(cupy.matmul(given.toarray(), given.toarray()))
    assert torch.allclose(result.to_dense(), wanted, atol=1e-6)
    print("PyTorch has the product, which equals CuPy's")

    assert dioid.to_cupy(square, copy=False).data.data.ptr == result.values().data_ptr()
    print("Dioid, PyTorch and CuPy share one copy of it")

    fetched = dioid.status().counters["bytes_downloaded"]
    print(f"{fetched} bytes came to the host, where the ends of the offsets are checked")
    assert fetched < given.indices.nbytes


if __name__ == "__main__":
    main()
