/* Transfers through pinned staging blocks.
 *
 * CUDA stages a copy of pageable memory on one thread, at 10 GB/s. Here many threads fill or drain
 * one block while the others cross the bus, which comes close to its 55 GB/s. They convert the
 * items on the way, so a client's array needs no other copy on the host.
 */
#include "runtime/transfer.h"

#include "core/memory.h"
#include "core/trace.h"
#include "runtime/driver.h"

#include <math.h>
#include <sys/mman.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { STAGE_BYTES = 16 << 20, STAGING_BYTES = DIO_STAGE_COUNT * STAGE_BYTES };
/* Pinning takes about as long as three plain copies of the second size. */
enum { LEAST_STAGED_BYTES = 1 << 20, BYTES_WORTH_PINNING = 8 << 20 };
/* Nothing overlaps the host's work on one of the pieces, so a short transfer takes smaller ones. */
enum { LEAST_PIECE_BYTES = 2 << 20, LEAST_PIECE_COUNT = 8 };

/* ---- The blocks ---- */

/* With the staging lock held. Huge pages that all threads have touched are pinned several times
 * sooner than CUDA allocates its own. Where pinning is refused, they do the same job slowly. */
static bool make_blocks(dio_gpu *gpu)
{
    dio_staging *staging = &gpu->staging;
    if (staging->blocks)
        return true;
    char *blocks =
        mmap(NULL, STAGING_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (blocks == MAP_FAILED)
        return false;
    madvise(blocks, STAGING_BYTES, MADV_DONTFORK);
    dio_fault_in(blocks, STAGING_BYTES);
    staging->blocks = blocks;
    staging->pinned = dio_driver->pin(gpu, blocks, STAGING_BYTES);
    return true;
}

void dio_staging_release(dio_gpu *gpu)
{
    pthread_mutex_lock(&gpu->staging.lock);
    char *blocks = gpu->staging.blocks;
    const bool pinned = gpu->staging.pinned;
    gpu->staging.blocks = NULL;
    pthread_mutex_unlock(&gpu->staging.lock);
    if (blocks && pinned)
        dio_driver->unpin(gpu, blocks);
    if (blocks)
        munmap(blocks, STAGING_BYTES);
}

/* ---- Filling a block ---- */

static void copy_past_caches(char *block, const char *source, size_t bytes)
{
    size_t done = 0;
#ifdef __SSE2__
    for (; done + sizeof(__m128i) <= bytes; done += sizeof(__m128i))
        _mm_stream_si128((void *)(block + done), _mm_loadu_si128((const void *)(source + done)));
#endif
    memcpy(block + done, source + done, bytes - done);
}

/* A piece that stays in the cores' caches crosses the bus from there at half speed, so it is
 * written past them. A whole stage is too large to stay, and plain stores fill it faster. */
static void fill(char *block, const char *source, int64_t count, dio_conversion *conversion)
{
    enum { BATCH_BYTES = 4096 };
    const size_t size = conversion->target_size;
    if (count * size >= STAGE_BYTES || BATCH_BYTES % size != 0) {
        dio_convert(block, source, count, conversion);
        return;
    }
    const int64_t batch = BATCH_BYTES / (int64_t)size;
#pragma omp parallel num_threads(dio_team_for((double)(count * conversion->source_size) / 8))
    {
        _Alignas(64) char converted[BATCH_BYTES];
#pragma omp for nowait
        for (int64_t first = 0; first < count; first += batch) {
            const int64_t length = dio_min(batch, count - first);
            const char *items = source + first * conversion->source_size;
            if (conversion->run)
                conversion->run(conversion, converted, items, length);
            copy_past_caches(block + first * size, conversion->run ? converted : items,
                             length * size);
        }
#ifdef __SSE2__
        _mm_sfence();
#endif
    }
}

/* ---- Transfers ---- */

typedef struct {
    char *target;
    const char *source;
    int64_t count;
    dio_conversion conversion_of_bytes, *conversion;
    size_t device_size; /* of an item */
    int64_t piece_length, piece_count;
} transfer;

static void plan(transfer *t, size_t device_size)
{
    t->device_size = device_size;
    if (!t->conversion->run) { /* so that an item may be larger than a piece */
        t->count *= (int64_t)device_size;
        t->conversion = &t->conversion_of_bytes;
        t->device_size = 1;
    }
    const int64_t bytes = t->count * (int64_t)t->device_size;
    const int64_t share = dio_max(bytes / LEAST_PIECE_COUNT / LEAST_PIECE_BYTES, 1);
    t->piece_length = dio_min(STAGE_BYTES, share * LEAST_PIECE_BYTES) / (int64_t)t->device_size;
    t->piece_count = dio_divide_up(t->count, t->piece_length);
}

typedef struct {
    int stage;
    char *block, *target;
    const char *source;
    int64_t count;
    size_t bytes; /* that cross the bus */
} piece;

static piece piece_of(const dio_gpu *gpu, const transfer *t, int64_t k)
{
    const int stage = (int)(k % DIO_STAGE_COUNT);
    const int64_t first = k * t->piece_length, count = dio_min(t->piece_length, t->count - first);
    return (piece){stage,
                   gpu->staging.blocks + (size_t)stage * STAGE_BYTES,
                   t->target + first * t->conversion->target_size,
                   t->source + first * t->conversion->source_size,
                   count,
                   count * t->device_size};
}

static GrB_Info upload_pieces(dio_gpu *gpu, const transfer *t)
{
    for (int64_t k = 0; k < t->piece_count; k++) {
        const piece p = piece_of(gpu, t, k);
        DIO_CHECK(DIO_DRIVE(gpu, await_stage(gpu, p.stage)));
        fill(p.block, p.source, p.count, t->conversion);
        DIO_CHECK(DIO_DRIVE(gpu, send_stage(gpu, p.stage, p.target, p.block, p.bytes)));
    }
    return GrB_SUCCESS;
}

static GrB_Info download_pieces(dio_gpu *gpu, const transfer *t)
{
    for (int64_t k = 0, asked = 0; k < t->piece_count; k++) {
        for (; asked < dio_min(k + DIO_STAGE_COUNT, t->piece_count); asked++) {
            const piece p = piece_of(gpu, t, asked);
            DIO_CHECK(DIO_DRIVE(gpu, send_stage(gpu, p.stage, p.block, p.source, p.bytes)));
        }
        if (k == 0) /* while the first pieces cross, or the kernel that makes them runs */
            dio_fault_in(t->target, t->count * t->conversion->target_size);
        const piece p = piece_of(gpu, t, k);
        DIO_CHECK(DIO_DRIVE(gpu, await_stage(gpu, p.stage)));
        dio_convert(p.target, p.block, p.count, t->conversion);
    }
    return GrB_SUCCESS;
}

/* When a transfer starts, or 0 if its time would say little: it is short, or has to queue. */
static double start_clock(dio_gpu *gpu, size_t bytes)
{
    enum { LEAST_TIMED_BYTES = 8 << 20 };
    bool idle = false;
    const bool timed = bytes >= LEAST_TIMED_BYTES && dio_driver->is_idle(gpu, &idle) == GrB_SUCCESS;
    return timed && idle ? dio_now() : 0;
}

/* One stall must not count for much: a rate that is too low stops the transfers that would mend it.
 */
static void note_rate(_Atomic float *rate, size_t bytes, double start)
{
    const double seconds_per_byte = fmin((dio_now() - start) / (double)bytes, 2.0 / *rate);
    *rate = (float)(1 / (0.75 / *rate + 0.25 * seconds_per_byte));
}

static GrB_Info run_staged(dio_gpu *gpu, const transfer *t, dio_side destination)
{
    const size_t bytes = t->count * t->device_size;
    if (!make_blocks(gpu))
        return DIO_FAIL(GrB_OUT_OF_MEMORY,
                        "no host memory through which to copy to or from the GPU");
    const double start = t->conversion->run ? 0 : start_clock(gpu, bytes);
    DIO_CHECK(destination == DIO_DEVICE ? upload_pieces(gpu, t) : download_pieces(gpu, t));
    if (start > 0)
        note_rate(destination == DIO_DEVICE ? &gpu->device.upload_rate : &gpu->device.download_rate,
                  bytes, start);
    return GrB_SUCCESS;
}

static GrB_Info run(dio_gpu *gpu, void *target, const void *source, int64_t count,
                    dio_conversion *conversion, dio_side destination)
{
    const size_t size =
        destination == DIO_DEVICE ? conversion->target_size : conversion->source_size;
    const size_t bytes = count * size;
    if (conversion->run || bytes >= LEAST_STAGED_BYTES) {
        GrB_Info info = GrB_SUCCESS;
        transfer t = {target, source, count, dio_plain_copy(1), .conversion = conversion};
        plan(&t, size);
        pthread_mutex_lock(&gpu->staging.lock);
        const bool staged = conversion->run || gpu->staging.blocks ||
                            (bytes >= BYTES_WORTH_PINNING && make_blocks(gpu));
        if (staged)
            info = run_staged(gpu, &t, destination);
        pthread_mutex_unlock(&gpu->staging.lock);
        if (staged)
            return info;
    }
    return destination == DIO_DEVICE ? DIO_DRIVE(gpu, upload(gpu, target, source, bytes))
                                     : DIO_DRIVE(gpu, download(gpu, target, source, bytes));
}

GrB_Info dio_gpu_upload(dio_gpu *gpu, void *target, const void *host, int64_t count,
                        dio_conversion *conversion)
{
    return run(gpu, target, host, count, conversion, DIO_DEVICE);
}

GrB_Info dio_gpu_download(dio_gpu *gpu, void *host, const void *source, int64_t count,
                          dio_conversion *conversion)
{
    dio_count(DxB_DEVICE_WAITS, 1);
    return run(gpu, host, source, count, conversion, DIO_HOST);
}
