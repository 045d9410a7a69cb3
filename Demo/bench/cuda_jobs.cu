// The jobs that cuSPARSE or CUB can do, as their manuals advise: 32-bit indices, memory from a pool
// that keeps what it is given back, and a product with a vector analysed beforehand.
#include "bench/contest.h"

#include <chrono>
#include <climits>
#include <cstdio>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_select.cuh>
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

struct product_method {
    cusparseSpGEMMAlg_t algorithm;
    float chunk; // the share of the products that ALG3 forms at a time
};

struct operands {
    product_method method = {CUSPARSE_SPGEMM_DEFAULT, 1};
    csr A, B, light, AT;
    dense X;
    cusparseSpMMAlg_t dense_method = CUSPARSE_SPMM_ALG_DEFAULT;
    array<float> x, y;
    array<char> analysis;
    std::shared_ptr<cusparseSpMatDescr> analysed_A;
    std::shared_ptr<cusparseDnVecDescr> described_x, described_y;
};

// The result: a matrix, the vector at `w`, or else the scalar.
struct result {
    csr C;
    dense Y;
    array<float> sums;
    const float *w = nullptr;
    float scalar = 0;
};

// Never destroyed: CUDA may be gone by the time a static destructor runs.
operands &in = *new operands;
result &out = *new result;

// ---- Operands ----

constexpr int BLOCKS = 1024, THREADS = 256;

#define FOR_EACH_ITEM(k, count) \
    for (int64_t k = blockIdx.x * THREADS + threadIdx.x; k < (count); k += BLOCKS * THREADS)

// rows[k] becomes a key that sorts by row, then column; heavy edges all get one that sorts last.
__global__ void make_keys(uint64_t *rows, const uint64_t *columns, int64_t count, float bound)
{
    FOR_EACH_ITEM(k, count)
    rows[k] = edge_weight(rows[k], columns[k]) < bound ? rows[k] << 32 | columns[k] : UINT64_MAX;
}

__global__ void find_offsets(int *offsets, int n, const uint64_t *keys, const int *key_count)
{
    FOR_EACH_ITEM(i, n + int64_t{1})
    {
        int low = 0, high = *key_count;
        while (low < high) {
            const int middle = low + (high - low) / 2;
            if (keys[middle] < static_cast<uint64_t>(i) << 32)
                low = middle + 1;
            else
                high = middle;
        }
        offsets[i] = low;
    }
}

__global__ void fill_entries(int *columns, float *values, const uint64_t *keys, int count)
{
    FOR_EACH_ITEM(k, count)
    {
        columns[k] = static_cast<int>(keys[k] & UINT32_MAX);
        values[k] = edge_weight(keys[k] >> 32, keys[k] & UINT32_MAX);
    }
}

__global__ void fill_x(float *x, int n)
{
    FOR_EACH_ITEM(i, n)
    x[i] = vector_value(i);
}

__global__ void fill_dense(float *X, int n, int width, bool by_column)
{
    FOR_EACH_ITEM(k, int64_t{n} * width)
    X[k] = by_column ? vector_value(k % n) + k / n : vector_value(k / width) + k % width;
}

// The edges lighter than `bound`. No other library has a hand in this, so answers are independent.
csr build(const edge_list &edges, float bound = HEAVIEST_EDGE + 1)
{
    if (edges.count > INT_MAX || edges.vertex_count >= INT_MAX)
        throw std::runtime_error("too large for 32-bit indices");
    const int count = static_cast<int>(edges.count);
    const size_t bytes = count * sizeof(uint64_t);
    const auto keys = allocate<uint64_t>(count), other = allocate<uint64_t>(count);
    const auto distinct = allocate<int>(1);
    check(cudaMemcpyAsync(keys.get(), edges.rows, bytes, cudaMemcpyHostToDevice, stream));
    check(cudaMemcpyAsync(other.get(), edges.columns, bytes, cudaMemcpyHostToDevice, stream));
    make_keys<<<BLOCKS, THREADS, 0, stream>>>(keys.get(), other.get(), count, bound);
    with_scratch([&](void *scratch, size_t &size) {
        return cub::DeviceRadixSort::SortKeys(scratch, size, keys.get(), other.get(), count, 0, 64,
                                              stream);
    });
    with_scratch([&](void *scratch, size_t &size) {
        return cub::DeviceSelect::Unique(scratch, size, other.get(), keys.get(), distinct.get(),
                                         count, stream);
    });

    csr A;
    A.allocate_offsets(static_cast<int>(edges.vertex_count));
    find_offsets<<<BLOCKS, THREADS, 0, stream>>>(A.offsets.get(), A.n, keys.get(), distinct.get());
    A.allocate_entries(download(A.offsets.get() + A.n));
    fill_entries<<<BLOCKS, THREADS, 0, stream>>>(A.columns.get(), A.values.get(), keys.get(),
                                                 A.entries);
    return A;
}

void analyse_for_vectors()
{
    in.x = allocate<float>(in.A.n);
    in.y = allocate<float>(in.A.n);
    fill_x<<<BLOCKS, THREADS, 0, stream>>>(in.x.get(), in.A.n);
    check(cudaMemsetAsync(in.y.get(), 0, in.A.n * sizeof(float), stream));
    in.described_x = describe(in.x.get(), in.A.n);
    in.described_y = describe(in.y.get(), in.A.n);
    const auto A = describe(in.A);
    size_t bytes = 0;
    check(cusparseSpMV_bufferSize(handle, AS_IS, &one, A.get(), in.described_x.get(), &zero,
                                  in.described_y.get(), CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT,
                                  &bytes));
    in.analysis = allocate<char>(bytes);
    check(cusparseSpMV_preprocess(handle, AS_IS, &one, A.get(), in.described_x.get(), &zero,
                                  in.described_y.get(), CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT,
                                  in.analysis.get()));
    in.analysed_A = A;
}

// ---- Jobs ----

void reduce(const csr &A)
{
    const auto sum = allocate<float>(1);
    with_scratch([&](void *scratch, size_t &size) {
        return cub::DeviceReduce::Sum(scratch, size, A.values.get(), sum.get(), A.entries, stream);
    });
    out.scalar = download(sum.get());
}

void reduce_rows(const csr &A)
{
    out.sums = allocate<float>(A.n);
    out.w = out.sums.get();
    with_scratch([&](void *scratch, size_t &size) {
        return cub::DeviceSegmentedReduce::Sum(scratch, size, A.values.get(), out.sums.get(), A.n,
                                               A.offsets.get(), A.offsets.get() + 1, stream);
    });
}

void multiply_vector()
{
    check(cusparseSpMV(handle, AS_IS, &one, in.analysed_A.get(), in.described_x.get(), &zero,
                       in.described_y.get(), CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT,
                       in.analysis.get()));
    out.w = in.y.get();
}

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

// X' A is the transpose of A' X.
void multiply_dense(dense &Y, cusparseSpMMAlg_t method)
{
    Y = dense(in.X.n, in.X.width, in.X.by_column);
    const auto left = describe(in.X.by_column ? in.AT : in.A);
    const auto right = describe(in.X), product = describe(Y);
    const auto call = [&](auto function, auto last) {
        check(function(handle, AS_IS, AS_IS, &one, left.get(), right.get(), &zero, product.get(),
                       CUDA_R_32F, method, last));
    };
    size_t bytes = 0;
    call(cusparseSpMM_bufferSize, &bytes);
    call(cusparseSpMM, allocate<char>(bytes).get());
}

// Each method is tried once to fill the pool, and once against the clock. Some run out of resources
// on power-law graphs. If all fail, so will the timed run, and say why.
template <typename Method, size_t COUNT, typename Attempt>
Method fastest(const Method (&methods)[COUNT], Attempt attempt)
{
    Method chosen = methods[0];
    auto best = std::chrono::steady_clock::duration::max();
    for (const Method method : methods) {
        if (guarded([&] { attempt(method); }))
            continue;
        const auto start = std::chrono::steady_clock::now();
        const bool failed = guarded([&] { attempt(method); });
        const auto spent = std::chrono::steady_clock::now() - start;
        if (!failed && spent < best) {
            best = spent;
            chosen = method;
        }
    }
    return chosen;
}

void choose_product_method()
{
    const product_method methods[] = {{CUSPARSE_SPGEMM_DEFAULT, 1},
                                      {CUSPARSE_SPGEMM_ALG2, 1},
                                      {CUSPARSE_SPGEMM_ALG3, 0.5f},
                                      {CUSPARSE_SPGEMM_ALG3, 0.1f}};
    in.method = fastest(methods, [](product_method method) {
        csr C;
        square(C, in.light, method);
    });
}

void prepare_dense_product(int width, bool from_left)
{
    const cusparseSpMMAlg_t methods[] = {CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG2,
                                         CUSPARSE_SPMM_CSR_ALG3};
    if (from_left)
        transpose(in.AT, in.A);
    in.X = dense(in.A.n, width, from_left);
    fill_dense<<<BLOCKS, THREADS, 0, stream>>>(in.X.values.get(), in.A.n, width, from_left);
    in.dense_method = fastest(methods, [](cusparseSpMMAlg_t method) {
        dense Y;
        multiply_dense(Y, method);
    });
}

const char *prepare(job_id job, const workload *work)
{
    return guarded([&] {
        out = result();
        if (!in.A.n)
            in.A = build(work->graph);
        if (job == JOB_ewise_add && !in.B.n)
            in.B = build(work->second_graph);
        if (job == JOB_mxm && !in.light.n) {
            in.light = build(work->graph, work->product_bound);
            choose_product_method();
        }
        if (is_dense_product(job) && (!in.X.n || in.X.by_column != (job == JOB_dense_left)))
            prepare_dense_product(work->width, job == JOB_dense_left);
        if (job == JOB_mxv && !in.analysed_A)
            analyse_for_vectors();
    });
}

bool offers(job_id job)
{
    return job == JOB_reduce || job == JOB_reduce_rows || job == JOB_mxv || job == JOB_transpose ||
           job == JOB_ewise_add || job == JOB_mxm || is_dense_product(job);
}

const char *run(job_id job, const workload *)
{
    return guarded([&] {
        if (job == JOB_reduce)
            reduce(in.A);
        else if (job == JOB_reduce_rows)
            reduce_rows(in.A);
        else if (job == JOB_mxv)
            multiply_vector();
        else if (job == JOB_transpose)
            transpose(out.C, in.A);
        else if (job == JOB_ewise_add)
            add(out.C, in.A, in.B);
        else if (is_dense_product(job))
            multiply_dense(out.Y, in.dense_method);
        else
            square(out.C, in.light, in.method);
    });
}

// ---- Answers: totals[0] gathers the checksum, and totals[1] the number of entries ----

__global__ void sum_matrix(double *totals, const int *offsets, const int *columns,
                           const float *values, int n)
{
    double sum = 0, count = 0;
    FOR_EACH_ITEM(i, n)
    for (int k = offsets[i]; k < offsets[i + 1]; k++, count++)
        sum += checksum_factor(i) * values[k] * checksum_factor(columns[k]) *
               checksum_factor(columns[k]);
    atomicAdd(&totals[0], sum);
    atomicAdd(&totals[1], count);
}

// All operands are positive, so a zero marks an empty row, for which GraphBLAS has no entry.
__global__ void sum_vector(double *totals, const float *w, int n)
{
    double sum = 0, count = 0;
    FOR_EACH_ITEM(i, n)
    {
        sum += checksum_factor(i) * w[i] * w[i];
        count += w[i] != 0;
    }
    atomicAdd(&totals[0], sum);
    atomicAdd(&totals[1], count);
}

// Likewise. A matrix that is stored by column stands for its transpose.
__global__ void sum_dense(double *totals, const float *Y, int64_t count, int row_length)
{
    double sum = 0, entries = 0;
    FOR_EACH_ITEM(k, count)
    {
        const double column = checksum_factor(k % row_length);
        sum += checksum_factor(k / row_length) * Y[k] * column * column;
        entries += Y[k] != 0;
    }
    atomicAdd(&totals[0], sum);
    atomicAdd(&totals[1], entries);
}

const char *summarize(answer *summary)
{
    return guarded([&] {
        const csr &C = out.C;
        const dense &Y = out.Y;
        const auto totals = allocate<double>(2);
        check(cudaMemsetAsync(totals.get(), 0, 2 * sizeof(double), stream));
        if (C.n)
            sum_matrix<<<BLOCKS, THREADS, 0, stream>>>(totals.get(), C.offsets.get(),
                                                       C.columns.get(), C.values.get(), C.n);
        else if (Y.n)
            sum_dense<<<BLOCKS, THREADS, 0, stream>>>(
                totals.get(), Y.values.get(), int64_t{Y.n} * Y.width, Y.by_column ? Y.n : Y.width);
        else if (out.w)
            sum_vector<<<BLOCKS, THREADS, 0, stream>>>(totals.get(), out.w, in.A.n);
        const bool is_scalar = !C.n && !Y.n && !out.w;
        summary->checksum = is_scalar ? out.scalar : download(totals.get());
        summary->entries = is_scalar ? 1 : static_cast<int64_t>(download(totals.get() + 1));
        // What the pool keeps, the other libraries cannot have.
        out = result();
        check(cudaStreamSynchronize(stream));
        check(cudaMemPoolTrimTo(pool, 0));
    });
}

void unload()
{
    guarded([] {
        out = result();
        in = operands();
        check(cudaStreamSynchronize(stream));
        check(cudaMemPoolTrimTo(pool, 0));
    });
}

// ---- The device ----

const char *open_libraries(char *name, size_t capacity)
{
    return guarded([&] {
        cudaMemPoolProps properties = {};
        properties.allocType = cudaMemAllocationTypePinned;
        properties.location.type = cudaMemLocationTypeDevice;
        uint64_t keep_all = UINT64_MAX;
        check(cudaGetDevice(&properties.location.id));
        check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        check(cudaMemPoolCreate(&pool, &properties));
        check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all));
        check(cusparseCreate(&handle));
        check(cusparseSetStream(handle, stream));
        int major = 0, minor = 0;
        check(cusparseGetProperty(MAJOR_VERSION, &major));
        check(cusparseGetProperty(MINOR_VERSION, &minor));
        snprintf(name, capacity, "cuSPARSE %d.%d and CUB %d.%d", major, minor, CUB_MAJOR_VERSION,
                 CUB_MINOR_VERSION);
    });
}

double copy_speed()
{
    constexpr size_t BYTES = size_t{1} << 30;
    constexpr int COPIES = 8;
    float milliseconds = 0;
    const char *failure = guarded([&] {
        const auto source = allocate<char>(BYTES), target = allocate<char>(BYTES);
        cudaEvent_t start, stop;
        check(cudaEventCreate(&start));
        check(cudaEventCreate(&stop));
        // The first round wakes the clocks.
        for (int round = 0; round < 2; round++) {
            check(cudaEventRecord(start, stream));
            for (int k = 0; k < COPIES; k++)
                check(cudaMemcpyAsync(target.get(), source.get(), BYTES, cudaMemcpyDeviceToDevice,
                                      stream));
            check(cudaEventRecord(stop, stream));
            check(cudaEventSynchronize(stop));
        }
        check(cudaEventElapsedTime(&milliseconds, start, stop));
        check(cudaEventDestroy(start));
        check(cudaEventDestroy(stop));
    });
    unload();
    return failure ? 0 : 2e3 * BYTES * COPIES / milliseconds;
}

} // namespace

extern "C" __attribute__((visibility("default"))) const contestant bench_contestant = {
    open_libraries, offers, prepare, run, summarize, unload, copy_speed, nullptr, nullptr, nullptr};
