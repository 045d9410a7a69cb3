// The jobs that cuSPARSE or CUB can do, as their manuals advise: 32-bit indices, memory from a pool
// that keeps what it is given back, and a product with a vector analysed beforehand.
#include "bench/cusparse/answers.cuh"
#include "bench/cusparse/operands.cuh"
#include "bench/cusparse/sparse_calls.cuh"

#include <chrono>
#include <cstdio>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>

namespace
{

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

// ---- Jobs ----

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
