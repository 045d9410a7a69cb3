/* Transposition: a stable sort by column, unless the matrix is dense or its pattern symmetric. */
#include "common/launch.h"
#include "core/trace.h"
#include "layout/transpose_arguments.h"
#include "tuples/tuples.h"

static GrB_Info transpose_dense(dio_matrix *T, const dio_matrix *A, dio_gpu_matrix source,
                                dio_module *module)
{
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_DEVICE, A->format));
    T->entry_count = A->entry_count;
    const dio_gpu_matrix target = dio_gpu_output(T);
    /* A tile is nearly square, unless the matrix is narrower or lower than that. */
    const int bits = TILE_BITS(A->type->size);
    const int column_bits = (int)dio_min(dio_bits_below(A->column_count),
                                         dio_max(bits / 2, bits - dio_bits_below(A->row_count)));
    const int64_t across = dio_divide_up(A->column_count, 1 << column_bits);
    const int64_t down = dio_divide_up(A->row_count, 1 << (bits - column_bits));
    return DIO_LAUNCH(module, "turn_tiles", across * down, DIO_THREADS, 0, &target, &source,
                      &column_bits, &across, &down);
}

/* Packs the entries and makes the sort's first pass at once, which saves a fifth of the traffic. */
static GrB_Info fill_buckets(dio_gpu *gpu, dio_gpu_tuples_view tuples, dio_gpu_matrix source,
                             int bits, dio_module *module)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t blocks = dio_blocks_for_tiles(tuples.count);
    dio_buffer *counts = NULL;

    DIO_TRY(dio_buffer_new(&counts, DIO_DEVICE, (blocks << bits) + 1, sizeof(int64_t)));
    int64_t *starts = dio_on_device(counts);
    DIO_TRY(DIO_LAUNCH(module, "count_digits", blocks, DIO_THREADS, 0, &starts, &source, &bits));
    DIO_TRY(dio_exclusive_sum(gpu, starts, blocks << bits, NULL));
    DIO_TRY(DIO_LAUNCH(module, "fill_buckets", blocks, DIO_THREADS, 0, &tuples, &starts, &source,
                       &bits));

cleanup:
    dio_buffer_release(counts);
    return info;
}

static bool fills_chip(dio_gpu *gpu, const dio_matrix *A)
{
    return dio_blocks_for_tiles(A->entry_count) >= 4 * gpu->chip.multiprocessors;
}

/* How many low bits of the columns choose a bucket: those that would leave CUB a part of a digit.
 * With 8 a block's piles are so short that writing them took longer than packing and CUB's pass. */
static int count_bucket_bits(dio_gpu *gpu, const dio_gpu_tuples *tuples, const dio_matrix *A)
{
    enum { DIGIT_BITS = 8 };
    const int bits = tuples->row_bits % DIGIT_BITS;
    const bool suits = !dio_is_dense(A) && A->stored_rows > 1 && dio_gpu_tuples_fit_keys(tuples) &&
                       A->type->size <= MOST_BUCKET_VALUE_SIZE;
    return suits && fills_chip(gpu, A) && bits <= MOST_BUCKET_BITS ? bits : 0;
}

/* A mesh or a road map has a symmetric pattern, which its transpose can share, and short rows whose
 * mirror images lie near enough to be in the cache. A sample tells whether to try. */
static GrB_Info try_mirroring(dio_gpu *gpu, bool *done, dio_matrix *T, const dio_matrix *A)
{
    enum { LONGEST_MEAN_ROW = 32, CACHED_ENTRIES = 1 << 20 };
    GrB_Info info = GrB_SUCCESS;
    if (A->format != DIO_SPARSE || A->row_count != A->column_count || !fills_chip(gpu, A) ||
        A->entry_count / A->row_count >= LONGEST_MEAN_ROW)
        return GrB_SUCCESS;

    dio_variant variant = dio_variant_of("transpose_symmetric.cu");
    dio_matrix result = dio_matrix_share(T);
    dio_buffer *flag = NULL;
    dio_module *module;
    dio_gpu_matrix source;
    int64_t failed = 0;

    dio_variant_matrix(&variant, "Source", A);
    DIO_TRY(dio_module_load(gpu, &module, &variant));
    DIO_TRY(dio_gpu_input_with_rows(gpu, &source, A, true));
    dio_matrix_share_structure(&result, A);
    DIO_TRY(dio_matrix_allocate_values(&result, DIO_DEVICE));
    DIO_TRY(dio_buffer_new(&flag, DIO_DEVICE, 1, sizeof failed));
    int64_t *fails = dio_on_device(flag);
    DIO_TRY(dio_device_fill(gpu, fails, 0, sizeof failed));

    const dio_gpu_matrix target = dio_gpu_output(&result);
    for (int whole = 0; whole <= 1 && !failed; whole++) {
        const int64_t stride = whole ? 1 : dio_blocks_for_threads(A->entry_count);
        const int64_t reach = whole ? INT64_MAX : CACHED_ENTRIES;
        DIO_TRY(DIO_LAUNCH(module, "mirror",
                           dio_blocks_for_threads(dio_divide_up(A->entry_count, stride)),
                           DIO_THREADS, 0, &target, &source, &stride, &reach, &fails));
        DIO_TRY(dio_device_tell(gpu, &failed, fails, 1));
    }
    *done = !failed;
    if (*done) {
        DIO_TRACE("symmetric pattern");
        dio_matrix_move(T, &result);
    }

cleanup:
    dio_matrix_release(&result);
    dio_buffer_release(flag);
    return info;
}

GrB_Info dio_gpu_transpose(const dio_backend *backend, dio_matrix *T, const dio_matrix *A)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix moved = T->iso ? dio_matrix_pattern(A) : *A;
    dio_gpu_tuples tuples = dio_gpu_tuples_for(T, A->entry_count);
    const int bucket_bits = count_bucket_bits(gpu, &tuples, &moved);
    dio_variant variant = dio_variant_of(bucket_bits ? "transpose_buckets.cu" : "transpose.cu");
    dio_module *module;
    dio_gpu_matrix source;
    bool done = false;

    DIO_CHECK(try_mirroring(gpu, &done, T, &moved));
    if (done)
        return GrB_SUCCESS;
    dio_variant_matrix(&variant, "Source", &moved);
    dio_variant_number(&variant, "DENSE", dio_is_dense(A));
    DIO_CHECK(dio_module_load(gpu, &module, &variant));
    DIO_CHECK(dio_gpu_input_with_rows(gpu, &source, &moved, true));
    if (dio_is_dense(A))
        return transpose_dense(T, A, source, module);

    DIO_TRY(dio_gpu_tuples_allocate(&tuples));
    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(&tuples);
    DIO_TRY(bucket_bits ? fill_buckets(gpu, view, source, bucket_bits, module)
                        : DIO_LAUNCH(module, "pack", dio_blocks_for_tiles(view.count), DIO_THREADS,
                                     0, &view, &source));
    if (A->stored_rows > 1)
        DIO_TRY(dio_gpu_tuples_sort(gpu, &tuples, tuples.column_bits + bucket_bits));
    DIO_TRY(dio_gpu_tuples_compress(gpu, T, &tuples));

cleanup:
    dio_gpu_tuples_release(&tuples);
    return info;
}
