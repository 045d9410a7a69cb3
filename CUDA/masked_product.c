/* A dot product for each entry of a mask. */
#include "core/trace.h"
#include "factors.h"
#include "marks.h"
#include "tuples.h"

/* The layout of Dots in kernels/masked_product.cu: a sum, if found, for each entry of the mask. */
typedef struct {
    void *sums;
    uint8_t *found;
} dots_view;

/* A table of 8192 slots lets five blocks share a multiprocessor of an H100. */
static int table_slots(size_t slot_size)
{
    enum { MOST_SLOTS = 8192, MOST_STATIC_BYTES = 44 << 10 };
    int slots = MOST_SLOTS;
    while (slots * slot_size + MOST_STATIC_BYTES > dio_chip.shared_bytes && slots > DIO_THREADS)
        slots /= 2;
    return slots;
}

static GrB_Info multiply_rows(dots_view dots, const dio_gpu_factors *factors, const dio_matrix *T,
                              const dio_matrix *A, const dio_matrix *B, const dio_product *product,
                              dio_module *module)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t entry_count = factors->mask.entry_count;
    const bool hashes = !dio_is_dense(A) && !dio_is_dense(B);
    const dio_mailbox mailbox = dio_mailbox_open();
    /* A pair's row is its owner, and its column is its slot in the mask. */
    dio_gpu_tuples pairs = {
        .count = entry_count,
        .row_bits = hashes ? dio_bits_below(2 * dio_max(A->row_count, B->row_count) + 1) : 0,
        .column_bits = dio_bits_below(entry_count)};

    DIO_TRY(dio_gpu_tuples_allocate(&pairs));
    dio_gpu_tuples_view view = dio_gpu_tuples_view_of(&pairs);
    DIO_TRY(DIO_LAUNCH(module, "multiply_short_rows", dio_blocks_for_threads(entry_count),
                       DIO_THREADS, 0, &dots, &view, factors, &mailbox));
    DIO_TRY(dio_mailbox_read(mailbox, &pairs.count, sizeof pairs.count));
    DIO_TRACE("%lld long pairs", (long long)pairs.count);
    if (pairs.count == 0)
        goto cleanup;
    DIO_TRY(dio_gpu_tuples_sort(&pairs, true));

    const bool needs_ranks =
        !T->iso && (dio_function_x(product->multiply) || dio_function_y(product->multiply));
    const size_t slot_size = dio_index_size(A) + (needs_ranks ? sizeof(uint16_t) : 0);
    const int slots = hashes ? table_slots(slot_size) : 0;
    const int share = (int)dio_min(
        DIO_THREADS, dio_max(DIO_THREADS / DIO_WARP, pairs.count / dio_resident_blocks(INT32_MAX)));
    view = dio_gpu_tuples_view_of(&pairs);
    DIO_TRY(DIO_LAUNCH(module, "multiply_long_rows", dio_divide_up(pairs.count, share), DIO_THREADS,
                       slots * slot_size, &dots, &view, factors, &share, &slots));

cleanup:
    dio_gpu_tuples_release(&pairs);
    return info;
}

static GrB_Info keep_found(dio_matrix *T, dio_buffer *sums, dots_view dots, const dio_matrix *M,
                           dio_module *module)
{
    GrB_Info info = GrB_SUCCESS;
    dio_marks marks = {0};
    int64_t count = 0;

    DIO_TRY(dio_marks_new(&marks, M->entry_count));
    DIO_TRY(DIO_LAUNCH(module, "mark_found", dio_marks_blocks(&marks), DIO_THREADS, 0, &dots,
                       &marks.argument));
    DIO_TRY(dio_marks_total(&count, &marks));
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
    DIO_TRY(dio_marks_rebuild_rows(T, M, &marks));

cleanup:
    dio_marks_release(&marks);
    return info;
}

GrB_Info dio_gpu_masked_product(dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
                                const dio_product *product)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix M = dio_gpu_mask_matrix(product->mask);
    dio_variant variant = dio_variant_of("masked_product.cu");
    dio_buffer *sums = NULL, *found = NULL;
    dio_gpu_factors factors;
    dio_module *module;

    DIO_TRY(dio_gpu_factors_load(&factors, &module, &variant, T, A, B, product, false));
    DIO_TRY(dio_gpu_input_with_rows(&factors.mask, &M, true));
    DIO_TRY(dio_buffer_new(&found, DIO_DEVICE, M.entry_count, 1));
    if (!T->iso)
        DIO_TRY(dio_buffer_new(&sums, DIO_DEVICE, M.entry_count, T->type->size));

    const dots_view dots = {dio_on_device(sums), dio_on_device(found)};
    DIO_TRY(multiply_rows(dots, &factors, T, A, B, product, module));
    DIO_TRY(keep_found(T, sums, dots, &M, module));

cleanup:
    dio_buffer_release(sums);
    dio_buffer_release(found);
    return info;
}
