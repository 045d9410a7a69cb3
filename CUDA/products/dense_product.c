/* A compressed matrix times a dense one. */
#include "products/dense_product_arguments.h"
#include "products/factors.h"

/* How many lanes share a slice of a row. More leave the caches fewer rows of B, and a block fewer
 * rows of T to write side by side if that is stored by column. */
static int lanes_for(int64_t width, bool by_column)
{
    const int most = by_column ? 8 : 16;
    int lanes = 4;
    while (lanes < most && lanes < dio_divide_up(width, LANE_COLUMNS))
        lanes *= 2;
    return lanes;
}

/* Whether a lane can move its four values of B, and of T, as one aligned block, and find it with
 * 32-bit numbers. Values that are not on the device yet will be aligned there. */
static bool has_aligned_runs(const dio_matrix *T, const dio_matrix *B, const dio_product *product)
{
    enum { ALIGNMENT = 16, WORD = sizeof(uint64_t) };
    return B->format == DIO_FULL && !B->iso && !T->iso && dio_function_y(product->multiply) &&
           B->row_count <= INT32_MAX && B->column_count <= INT32_MAX / WORD &&
           B->column_count % LANE_COLUMNS == 0 && WORD % B->type->size == 0 &&
           WORD % T->type->size == 0 && (uintptr_t)dio_on_device(B->values) % ALIGNMENT == 0;
}

/* Chunks are short enough that a small matrix fills the chip, and so few that their sums take
 * little more room than T, or than the chip's threads hold. */
static dense_chunks chunks_for(dio_gpu *gpu, const dio_matrix *A, int64_t slices)
{
    enum { SHORTEST = 128, USUAL = 512, PER_MULTIPROCESSOR = 256, ROWS_PER_CHUNK = 4 };
    const int64_t filling =
        dio_divide_up(PER_MULTIPROCESSOR * (int64_t)gpu->chip.multiprocessors, slices);
    const int64_t most = dio_max(A->stored_rows / ROWS_PER_CHUNK, filling);
    const int64_t length = dio_max(dio_max(SHORTEST, dio_min(USUAL, A->entry_count / filling)),
                                   dio_divide_up(A->entry_count, most));
    return (dense_chunks){NULL, length, A->entry_count / length, slices};
}

/* With a full B, T has all the entries of each row in which A has any. */
static GrB_Info allocate_result(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                                const dio_matrix *B)
{
    int64_t filled = B->format == DIO_FULL ? A->filled_rows : 0;
    if (filled < 0)
        DIO_CHECK(dio_gpu_count_rows(backend, &filled, A));
    DIO_CHECK(
        dio_matrix_allocate_dense(T, DIO_DEVICE, filled == A->stored_rows ? DIO_FULL : DIO_BITMAP));
    T->entry_count = filled * B->column_count;
    return GrB_SUCCESS;
}

GrB_Info dio_gpu_dense_product(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                               const dio_matrix *B, const dio_product *product)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    const int lanes = lanes_for(B->column_count, product->by_column);
    dense_chunks chunks =
        chunks_for(gpu, A, dio_divide_up(B->column_count, (int64_t)lanes * LANE_COLUMNS));
    dio_variant variant = dio_variant_of("dense_product.cu");
    dio_buffer *sums = NULL;
    dio_gpu_factors factors;
    dio_module *module;

    dio_variant_number(&variant, "LANES", lanes);
    dio_variant_number(&variant, "ALIGNED_RUNS", has_aligned_runs(T, B, product));
    dio_variant_number(&variant, "BY_COLUMN", product->by_column);
    DIO_TRY(dio_gpu_factors_load(gpu, &factors, &module, &variant, T, A, B, product, true));
    DIO_TRY(allocate_result(backend, T, A, B));
    if (T->format == DIO_FULL && T->iso)
        goto cleanup;
    const int64_t chunk_warps = dio_saturated_product(chunks.count, chunks.slices);
    DIO_TRY(dio_buffer_new(&sums, DIO_DEVICE, chunk_warps,
                           dio_gpu_sum_size(product->add) * LANE_COLUMNS * lanes));
    chunks.sums = dio_on_device(sums);
    DIO_TRY(DIO_LAUNCH(module, "sum_chunks", dio_divide_up(chunk_warps, DENSE_THREADS / DIO_WARP),
                       DENSE_THREADS, 0, &chunks, &factors));

    const dio_gpu_matrix target = dio_gpu_output(T);
    const int64_t row_blocks = dio_divide_up(A->stored_rows, DENSE_THREADS / lanes);
    const unsigned blocks_per_slice = (unsigned)row_blocks;
    const size_t staged_bytes = product->by_column ? STAGED_PLACES * (T->type->size + 1) : 0;
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_TRY(DIO_LAUNCH(module, "sum_rows", row_blocks * chunks.slices, DENSE_THREADS, staged_bytes,
                       &target, &chunks, &factors, &blocks_per_slice, &mailbox));
    if (B->format == DIO_BITMAP)
        DIO_TRY(dio_mailbox_read(gpu, mailbox, &T->entry_count, sizeof T->entry_count));

cleanup:
    dio_buffer_release(sums);
    return info;
}
