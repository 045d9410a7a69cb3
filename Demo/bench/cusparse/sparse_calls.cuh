// cuSPARSE's operations whose results are sparse, each of which takes several calls.
#ifndef BENCH_CUSPARSE_SPARSE_CALLS_CUH
#define BENCH_CUSPARSE_SPARSE_CALLS_CUH

#include "bench/cusparse/arrays.cuh"

namespace
{

struct product_method {
    cusparseSpGEMMAlg_t algorithm;
    float chunk; // the share of the products that ALG3 forms at a time
};

void transpose(csr &C, const csr &A)
{
    C.allocate_offsets(A.n);
    C.allocate_entries(A.entries);
    const auto call = [&](auto function, auto last) {
        check(function(handle, A.n, A.n, A.entries, A.values.get(), A.offsets.get(),
                       A.columns.get(), C.values.get(), C.offsets.get(), C.columns.get(),
                       CUDA_R_32F, CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ZERO,
                       CUSPARSE_CSR2CSC_ALG1, last));
    };
    size_t bytes = 0;
    call(cusparseCsr2cscEx2_bufferSize, &bytes);
    call(cusparseCsr2cscEx2, allocate<char>(bytes).get());
}

void add(csr &C, const csr &A, const csr &B)
{
    cusparseMatDescr_t plain;
    check(cusparseCreateMatDescr(&plain));
    const std::shared_ptr<cusparseMatDescr> owner(plain, cusparseDestroyMatDescr);
    const auto call = [&](auto function, auto last) {
        check(function(handle, A.n, A.n, &one, plain, A.entries, A.values.get(), A.offsets.get(),
                       A.columns.get(), &one, plain, B.entries, B.values.get(), B.offsets.get(),
                       B.columns.get(), plain, C.values.get(), C.offsets.get(), C.columns.get(),
                       last));
    };
    size_t bytes = 0;
    int entries = 0;
    C.allocate_offsets(A.n);
    call(cusparseScsrgeam2_bufferSizeExt, &bytes);
    const auto scratch = allocate<char>(bytes);
    check(cusparseXcsrgeam2Nnz(handle, A.n, A.n, plain, A.entries, A.offsets.get(), A.columns.get(),
                               plain, B.entries, B.offsets.get(), B.columns.get(), plain,
                               C.offsets.get(), &entries, scratch.get()));
    check(cudaStreamSynchronize(stream));
    C.allocate_entries(entries);
    call(cusparseScsrgeam2, scratch.get());
}

void square(csr &C, const csr &A, product_method method)
{
    C.allocate_offsets(A.n);
    const auto left = describe(A), right = describe(A), product = describe(C);
    cusparseSpGEMMDescr_t plan;
    check(cusparseSpGEMM_createDescr(&plan));
    const std::shared_ptr<cusparseSpGEMMDescr> owner(plan, cusparseSpGEMM_destroyDescr);
    const auto call = [&](auto function, auto... last) {
        check(function(handle, AS_IS, AS_IS, &one, left.get(), right.get(), &zero, product.get(),
                       CUDA_R_32F, method.algorithm, plan, last...));
    };

    size_t estimate_bytes = 0, compute_bytes = 0;
    call(cusparseSpGEMM_workEstimation, &estimate_bytes, nullptr);
    const auto estimate_scratch = allocate<char>(estimate_bytes);
    call(cusparseSpGEMM_workEstimation, &estimate_bytes, estimate_scratch.get());
    if (method.algorithm == CUSPARSE_SPGEMM_DEFAULT) {
        call(cusparseSpGEMM_compute, &compute_bytes, nullptr);
    } else {
        size_t bytes = 0;
        call(cusparseSpGEMM_estimateMemory, method.chunk, &bytes, nullptr, nullptr);
        const auto scratch = allocate<char>(bytes);
        call(cusparseSpGEMM_estimateMemory, method.chunk, &bytes, scratch.get(), &compute_bytes);
    }
    const auto compute_scratch = allocate<char>(compute_bytes);
    call(cusparseSpGEMM_compute, &compute_bytes, compute_scratch.get());

    int64_t rows, columns, entries;
    check(cusparseSpMatGetSize(product.get(), &rows, &columns, &entries));
    C.allocate_entries(entries);
    check(cusparseCsrSetPointers(product.get(), C.offsets.get(), C.columns.get(), C.values.get()));
    call(cusparseSpGEMM_copy);
    check(cudaStreamSynchronize(stream));
}

} // namespace

#endif
