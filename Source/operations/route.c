/* Routing.
 *
 * A job runs where it is expected to finish first, transfers included. When only the transfers keep
 * it from the faster side, the time that this loses is noted on the buffers, as regret, and counts
 * against the transfers the next time; a job that gains by where they are takes some back. So data
 * moves once staying has cost as much as moving, and no sequence of calls pays more than about
 * twice the best choice. Starting CUDA and compiling kernels are treated alike.
 *
 * Small operands are most often new on each call, so their regret is kept for all of them together.
 * The next job with a better reason to run where they are passes it on to its large operands.
 */
#include "operations/route.h"

#include "core/trace.h"

#include <math.h>
#include <stdio.h>

/* Seconds, from an H100 beside 16 cores. Only their rough size matters. */
static const double cpu_per_entry = 2e-9, gpu_per_entry = 1e-11, gpu_per_call = 15e-6;
static const double upload_per_byte = 1 / 25e9, download_per_byte = 1 / 10e9, per_transfer = 8e-6;
static const double gpu_start = 0.5, first_compiles = 1;
enum { SMALL_BUFFER = 64 << 10 };

static _Atomic float start_regret;
static _Atomic float fetch_regret[2]; /* by the side that they have kept jobs from */

void dio_close_backends(void)
{
    dio_cpu_backend.close(&dio_cpu_backend);
    dio_gpu_close();
    dio_compile_allowance = (float)first_compiles;
    start_regret = fetch_regret[DIO_HOST] = fetch_regret[DIO_DEVICE] = 0;
}

void dio_job_begin(dio_job *job, const char *name, GrB_Info (*perform)(const dio_backend *, void *),
                   void *context)
{
    job->name = name;
    job->perform = perform;
    job->context = context;
    job->work = job->host_bytes = 0;
    job->buffer_count = 0;
    job->written = 0;
}

void dio_job_reads(dio_job *job, const dio_matrix *A, bool values)
{
    if (dio_is_trifle(A) || (A->entry_count == 0 && !dio_is_dense(A)) || !dio_routing_is_open())
        return;
    const dio_matrix read = values ? *A : dio_matrix_pattern(A);
    dio_buffer *buffers[DIO_ARRAY_COUNT];
    for (int k = dio_matrix_buffers(buffers, &read, DIO_DEVICE); k-- > 0;) {
        bool known = job->buffer_count == DIO_LENGTH(job->buffers);
        for (int other = 0; other < job->buffer_count; other++)
            known |= job->buffers[other] == buffers[k];
        if (!known)
            job->buffers[job->buffer_count++] = buffers[k];
    }
}

void dio_job_updates(dio_job *job, const dio_matrix *C)
{
    dio_job_reads(job, C, true);
    for (int k = 0; dio_is_dense(C) && k < job->buffer_count; k++)
        if (job->buffers[k] == C->present || job->buffers[k] == C->values)
            job->written |= (uint32_t)1 << k;
}

void dio_job_reads_indices(dio_job *job, const dio_indices *indices)
{
    if (indices->kind == DIO_LISTED_INDICES) {
        job->host_bytes += (double)indices->count * sizeof(GrB_Index);
        job->work += (double)indices->count;
    } else if (indices->vector) {
        dio_job_reads(job, &indices->vector->stored, indices->kind == DIO_VECTOR_VALUES);
        job->work += (double)indices->vector->stored.entry_count;
    }
}

static double transfer_time(const dio_buffer *buffer, dio_side side)
{
    const double per_byte = side == DIO_DEVICE ? upload_per_byte : download_per_byte;
    return per_transfer + per_byte * (double)buffer->bytes;
}

/* Whether it takes a move, one worth putting off, to have the buffer on that side. */
static bool is_far(const dio_buffer *buffer, dio_side side)
{
    return !dio_buffer_data(buffer, side) && buffer->bytes > SMALL_BUFFER;
}

/* The seconds that a job takes on one side. */
typedef struct {
    double running;  /* with what it costs again to bring back an output that the other side uses */
    double fetching; /* small operands */
    double moving, unpaid; /* large operands; the same less the regret that has built up */
} cost;

static cost cost_on(const dio_job *job, dio_side side)
{
    const dio_side other = side == DIO_HOST ? DIO_DEVICE : DIO_HOST;
    cost seconds = {.running = side == DIO_HOST ? cpu_per_entry * job->work /
                                                      (0.5 + 0.5 * dio_threads_for(job->work))
                                                : gpu_per_call + gpu_per_entry * job->work +
                                                      upload_per_byte * job->host_bytes};
    for (int k = 0; k < job->buffer_count; k++) {
        const dio_buffer *buffer = job->buffers[k];
        if (is_far(buffer, side)) {
            seconds.moving += transfer_time(buffer, side);
            seconds.unpaid += fmax(transfer_time(buffer, side) - buffer->regret, 0);
        } else if (!dio_buffer_data(buffer, side)) {
            seconds.fetching += transfer_time(buffer, side);
        } else if (job->written >> k & 1 && buffer->last_moved_to == other &&
                   dio_buffer_data(buffer, other)) {
            seconds.running += transfer_time(buffer, other);
        }
    }
    return seconds;
}

/* Racing threads may lose an update, which only delays a move. */
static void add_regret(_Atomic float *regret, double seconds)
{
    atomic_store_explicit(regret, (float)fmax(*regret + seconds, 0), memory_order_relaxed);
}

static void allow_compiling(double seconds)
{
    atomic_store_explicit(&dio_compile_allowance, dio_compile_allowance + (float)seconds,
                          memory_order_relaxed);
}

/* A loss is shared among the operands that are far from that side. A gain, which is negative, is
 * credited to each of them in full, since any one of them leaving would end it. */
static void note_regret(const dio_job *job, dio_side side, cost there, double loss)
{
    for (int k = 0; k < job->buffer_count; k++) {
        dio_buffer *buffer = job->buffers[k];
        if (is_far(buffer, side))
            add_regret(&buffer->regret,
                       loss < 0 ? loss : loss * transfer_time(buffer, side) / there.moving);
    }
}

static double take_fetch_regret(dio_side side)
{
    const double regret = fetch_regret[side];
    atomic_store_explicit(&fetch_regret[side], 0, memory_order_relaxed);
    return regret;
}

static dio_side weigh(const dio_job *job, const char **reason)
{
    *reason = "small";
    if (!dio_device && cpu_per_entry * job->work < gpu_per_call)
        return DIO_HOST;
    const cost costs[] = {cost_on(job, DIO_HOST), cost_on(job, DIO_DEVICE)};
    const bool gpu_is_faster = costs[DIO_DEVICE].running < costs[DIO_HOST].running;
    const dio_side faster = gpu_is_faster ? DIO_DEVICE : DIO_HOST;
    const dio_side slower = gpu_is_faster ? DIO_HOST : DIO_DEVICE;
    const cost fast = costs[faster], slow = costs[slower];
    const double start = gpu_is_faster && !dio_gpu_ready() ? fmax(gpu_start - start_regret, 0) : 0;
    const double gain = slow.running - fast.running;
    const double net_gain = gain + slow.fetching - fast.fetching;
    if (fast.unpaid + start <= gain + slow.unpaid) {
        /* The result would have to come back, so a fetch counts twice. */
        const double detour = slow.moving > 0 ? 0 : 2 * (fast.fetching - slow.fetching);
        const bool stays = detour > gain + fetch_regret[faster];
        if (detour > 0)
            add_regret(&fetch_regret[faster], fmin(gain, detour));
        if (stays) {
            *reason = "its small operands are there";
            return slower;
        }
        *reason = gpu_is_faster ? "large" : "small";
        if (gpu_is_faster)
            allow_compiling(gain);
        note_regret(job, slower, slow, take_fetch_regret(slower) - fmax(net_gain, 0));
        return faster;
    }

    *reason = start > 0 ? "starting the GPU has not paid yet" : "its operands are there";
    note_regret(job, faster, fast, take_fetch_regret(faster) + fmax(net_gain, 0));
    if (start > 0 && fast.unpaid < net_gain)
        add_regret(&start_regret, net_gain - fast.unpaid);
    return slower;
}

bool dio_routing_is_open(void)
{
    return dio_options.device == DxB_DEVICE_AUTO && dio_gpu_state() != DIO_GPU_UNUSABLE;
}

static const dio_backend *choose(const dio_job *job, const char **reason)
{
    *reason = "DIOID_DEVICE";
    if (dio_options.device == DxB_DEVICE_CPU)
        return &dio_cpu_backend;
    if (dio_gpu_state() != DIO_GPU_UNUSABLE) {
        if (dio_options.device == DxB_DEVICE_AUTO && weigh(job, reason) == DIO_HOST)
            return &dio_cpu_backend;
        const dio_backend *gpu;
        if (dio_gpu_await(&gpu, NULL) == GrB_SUCCESS)
            return gpu;
    }
    *reason = "no usable GPU";
    return &dio_cpu_backend;
}

static GrB_Info run_on_gpu(const dio_backend *backend, const dio_job *job)
{
    dio_device_lock();
    GrB_Info info = job->perform(backend, job->context);
    if (info == GrB_SUCCESS && (dio_options.blocking || dio_options.trace))
        info = dio_device_wait();
    dio_device_unlock();
    return info;
}

GrB_Info dio_job_run(dio_job *job)
{
    GrB_Info info = GrB_SUCCESS;
    const bool tracing = dio_options.trace;
    const char *reason;
    char refusal[256];
    if (tracing)
        dio_trace_begin(job->name);

    const dio_backend *backend = choose(job, &reason);
    double declined_at = 0;
    if (backend->side == DIO_DEVICE) {
        info = run_on_gpu(backend, job);
        if (info == DIO_DECLINED || info == GrB_OUT_OF_MEMORY) {
            snprintf(refusal, sizeof refusal, "the GPU declined: %.200s", dio_error_text());
            reason = refusal;
            backend = &dio_cpu_backend;
            dio_count(DxB_DECLINES, 1);
            declined_at = dio_now();
        }
    }
    if (backend->side == DIO_HOST)
        info = job->perform(backend, job->context);
    if (declined_at > 0)
        allow_compiling(dio_now() - declined_at);

    dio_count(backend->side == DIO_HOST ? DxB_CPU_CALLS : DxB_GPU_CALLS, 1);
    if (tracing)
        dio_trace_end(backend->name, reason);
    return info;
}
