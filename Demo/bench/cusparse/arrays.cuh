// Matrices on the device, their memory, and how cuSPARSE sees them.
#ifndef BENCH_CUSPARSE_ARRAYS_CUH
#define BENCH_CUSPARSE_ARRAYS_CUH

#include <climits>
#include <cusparse.h>
#include <memory>
#include <stdexcept>
#include <string>

namespace
{

cudaStream_t stream;
cudaMemPool_t pool;
cusparseHandle_t handle;
const float one = 1, zero = 0;
constexpr cusparseOperation_t AS_IS = CUSPARSE_OPERATION_NON_TRANSPOSE;

void check(cudaError_t status)
{
    if (status != cudaSuccess) {
        cudaGetLastError(); // Or CUB would report it again.
        throw std::runtime_error(cudaGetErrorString(status));
    }
}

void check(cusparseStatus_t status)
{
    if (status != CUSPARSE_STATUS_SUCCESS) {
        cudaGetLastError();
        throw std::runtime_error(cusparseGetErrorString(status));
    }
}

// Turns an exception into the text that a contestant returns.
template <typename Body>
const char *guarded(Body body)
{
    static std::string cause;
    try {
        body();
        check(cudaGetLastError());
        check(cudaStreamSynchronize(stream));
        return nullptr;
    } catch (const std::exception &error) {
        cause = error.what();
        return cause.c_str();
    }
}

// ---- Owners ----

struct to_pool {
    void operator()(void *block) const
    {
        cudaFreeAsync(block, stream);
    }
};

template <typename T>
using array = std::unique_ptr<T, to_pool>;

template <typename T>
array<T> allocate(size_t count)
{
    void *block = nullptr;
    check(cudaMallocFromPoolAsync(&block, (count + 1) * sizeof(T), pool, stream));
    return array<T>(static_cast<T *>(block));
}

template <typename T>
T download(const T *source)
{
    T value;
    check(cudaMemcpyAsync(&value, source, sizeof value, cudaMemcpyDeviceToHost, stream));
    check(cudaStreamSynchronize(stream));
    return value;
}

// CUB is called twice: to learn how much scratch it needs, and to work.
template <typename Call>
void with_scratch(Call call)
{
    size_t bytes = 0;
    check(call(nullptr, bytes));
    check(call(allocate<char>(bytes).get(), bytes));
}

struct csr {
    int n = 0, entries = 0;
    array<int> offsets, columns;
    array<float> values;

    void allocate_offsets(int size)
    {
        n = size;
        offsets = allocate<int>(size + size_t{1});
    }

    void allocate_entries(int64_t count)
    {
        if (count > INT_MAX)
            throw std::runtime_error("too many entries for 32-bit offsets");
        entries = static_cast<int>(count);
        columns = allocate<int>(count);
        values = allocate<float>(count);
    }
};

std::shared_ptr<cusparseSpMatDescr> describe(const csr &A)
{
    cusparseSpMatDescr_t made;
    check(cusparseCreateCsr(&made, A.n, A.n, A.entries, A.offsets.get(), A.columns.get(),
                            A.values.get(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                            CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    return {made, cusparseDestroySpMat};
}

std::shared_ptr<cusparseDnVecDescr> describe(float *values, int n)
{
    cusparseDnVecDescr_t made;
    check(cusparseCreateDnVec(&made, n, values, CUDA_R_32F));
    return {made, cusparseDestroyDnVec};
}

// An n-by-width matrix stored by column is its transpose stored by row.
struct dense {
    int n = 0, width = 0;
    bool by_column = false;
    array<float> values;

    dense() = default;
    dense(int rows, int columns, bool transposed)
        : n(rows), width(columns), by_column(transposed),
          values(allocate<float>(size_t{1} * rows * columns))
    {
    }
};

std::shared_ptr<cusparseDnMatDescr> describe(const dense &X)
{
    cusparseDnMatDescr_t made;
    check(cusparseCreateDnMat(&made, X.n, X.width, X.by_column ? X.n : X.width, X.values.get(),
                              CUDA_R_32F, X.by_column ? CUSPARSE_ORDER_COL : CUSPARSE_ORDER_ROW));
    return {made, cusparseDestroyDnMat};
}

constexpr int BLOCKS = 1024, THREADS = 256;

#define FOR_EACH_ITEM(k, count) \
    for (int64_t k = blockIdx.x * THREADS + threadIdx.x; k < (count); k += BLOCKS * THREADS)

} // namespace

#endif
