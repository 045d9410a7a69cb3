/* A dot product for each entry of a mask. */
#include "common/marks.h"
#include "core/trace.h"
#include "products/dots_arguments.h"
#include "products/factors.h"
#include "tuples/tuples.h"

typedef struct {
    dio_variant variant;
    dio_module *module;
    dio_gpu_factors factors;
    dots_results dots;
    bool hashes;
    size_t slot_size, sum_size; /* of a hash table, and of a part of a sliced pair */
} dots_job;

/* A table of 8192 slots lets five blocks share a multiprocessor of an H100. */
static int table_slots(dio_gpu *gpu, size_t slot_size)
{
    enum { MOST_SLOTS = 8192, MOST_STATIC_BYTES = 44 << 10 };
    int slots = MOST_SLOTS;
    while (slots * slot_size + MOST_STATIC_BYTES > gpu->chip.shared_bytes && slots > DIO_THREADS)
        slots /= 2;
    return slots;
}

static GrB_Info multiply_by_blocks(dio_gpu *gpu, dots_job *job, dio_gpu_tuples_view pairs,
                                   int64_t count)
{
    GrB_Info info = GrB_SUCCESS;
    const int slices = (int)dio_divide_up(dio_resident_blocks(gpu, INT32_MAX), count);
    dio_buffer *parts_buffer = NULL;
    dio_module *module;

    job->variant.file = "dots_sliced.cu";
    DIO_TRY(dio_module_load(gpu, &module, &job->variant));
    DIO_TRY(dio_buffer_new(&parts_buffer, DIO_DEVICE, count * slices, job->sum_size));
    const void *parts = dio_on_device(parts_buffer);
    DIO_TRY(DIO_LAUNCH(module, "multiply_slices", count * slices, DIO_THREADS, 0, &parts, &slices,
                       &pairs, &job->factors));
    DIO_TRY(
        DIO_LAUNCH(module, "add_slices", count, DIO_WARP, 0, &job->dots, &parts, &slices, &pairs));

cleanup:
    dio_buffer_release(parts_buffer);
    return info;
}

static GrB_Info multiply_by_warps(dio_gpu *gpu, dots_job *job, dio_gpu_tuples *pairs)
{
    const int slots = job->hashes ? table_slots(gpu, job->slot_size) : 0;
    const int share =
        (int)dio_min(DIO_THREADS, dio_max(DIO_THREADS / DIO_WARP,
                                          pairs->count / dio_resident_blocks(gpu, INT32_MAX)));
    dio_module *module;

    job->variant.file = "dots_hashed.cu";
    DIO_CHECK(dio_module_load(gpu, &module, &job->variant));
    DIO_CHECK(dio_gpu_tuples_sort(gpu, pairs, pairs->column_bits)); /* by owner alone */
    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(pairs);
    return DIO_LAUNCH(module, "multiply_long_rows", dio_divide_up(pairs->count, share), DIO_THREADS,
                      slots * job->slot_size, &job->dots, &view, &job->factors, &share, &slots);
}

static GrB_Info multiply_rows(dio_gpu *gpu, dots_job *job)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_gpu_matrix *M = &job->factors.mask;
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    int64_t left[LIST_COUNT];
    /* A pair's row is its owner, and its column is its slot in the mask. */
    dio_gpu_tuples pairs = {
        .count = M->entry_count,
        .row_bits =
            job->hashes ? dio_bits_below(2 * dio_max(M->row_count, M->column_count) + 1) : 0,
        .column_bits = dio_bits_below(M->entry_count)};

    DIO_TRY(dio_gpu_tuples_allocate(&pairs));
    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(&pairs);
    DIO_TRY(DIO_LAUNCH(job->module, "multiply_short_rows", dio_blocks_for_threads(view.count),
                       DIO_THREADS, 0, &job->dots, &view, &job->factors, &mailbox));
    DIO_TRY(dio_mailbox_read(gpu, mailbox, left, sizeof left));
    DIO_TRACE("%lld pairs by warps and %lld by blocks", (long long)left[FOR_WARPS],
              (long long)left[FOR_BLOCKS]);
    if (left[FOR_BLOCKS] > 0)
        DIO_TRY(multiply_by_blocks(gpu, job, view, left[FOR_BLOCKS]));
    pairs.count = left[FOR_WARPS];
    if (pairs.count > 0)
        DIO_TRY(multiply_by_warps(gpu, job, &pairs));

cleanup:
    dio_gpu_tuples_release(&pairs);
    return info;
}

static GrB_Info keep_found(dio_gpu *gpu, dio_matrix *T, dio_buffer *sums, dots_results dots,
                           const dio_matrix *M, dio_module *module)
{
    GrB_Info info = GrB_SUCCESS;
    dio_marks marks = {0};
    int64_t count = 0;

    DIO_TRY(dio_marks_new(&marks, M->entry_count));
    DIO_TRY(DIO_LAUNCH(module, "mark_found", dio_marks_blocks(&marks), DIO_THREADS, 0, &dots,
                       &marks.argument));
    DIO_TRY(dio_marks_total(gpu, &count, &marks));
    if (count == M->entry_count) {
        dio_matrix_share_structure(T, M);
        T->values = T->iso ? T->values : dio_buffer_share(sums);
        goto cleanup;
    }
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE, count));
    const dio_gpu_matrix target = dio_gpu_output(T);
    const void *columns = dio_on_device(M->indices);
    DIO_TRY(DIO_LAUNCH(module, "compact_found", dio_marks_blocks(&marks), DIO_THREADS, 0, &target,
                       &dots, &columns, &marks.argument));
    DIO_TRY(dio_marks_rebuild_rows(gpu, T, M, &marks));

cleanup:
    dio_marks_release(&marks);
    return info;
}

GrB_Info dio_gpu_masked_product(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                                const dio_matrix *B, const dio_product *product)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix M = dio_gpu_mask_matrix(product->mask);
    const dio_function f = product->multiply;
    const bool keeps_ranks = !T->iso && (dio_function_x(f) || dio_function_y(f));
    dots_job job = {.variant = dio_variant_of("masked_product.cu"),
                    .hashes = !dio_is_dense(A) && !dio_is_dense(B),
                    .slot_size = dio_index_size(A) + (keeps_ranks ? sizeof(uint16_t) : 0),
                    .sum_size = dio_gpu_sum_size(product->add)};
    dio_buffer *sums = NULL, *found = NULL;

    DIO_TRY(dio_gpu_factors_load(gpu, &job.factors, &job.module, &job.variant, T, A, B, product,
                                 false));
    DIO_TRY(dio_gpu_input_with_rows(gpu, &job.factors.mask, &M, true));
    DIO_TRY(dio_buffer_new(&found, DIO_DEVICE, M.entry_count, 1));
    if (!T->iso)
        DIO_TRY(dio_buffer_new(&sums, DIO_DEVICE, M.entry_count, T->type->size));

    job.dots = (dots_results){dio_on_device(sums), dio_on_device(found)};
    DIO_TRY(multiply_rows(gpu, &job));
    DIO_TRY(keep_found(gpu, T, sums, job.dots, &M, job.module));

cleanup:
    dio_buffer_release(sums);
    dio_buffer_release(found);
    return info;
}
