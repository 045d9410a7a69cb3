/* Transposition: a stable sort by column, or for a dense matrix a copy. */
#include "launch.h"
#include "tuples.h"

/* As in kernels/transpose.cu and kernels/transpose_deal.cu. */
enum { STRIP = 8, DIGIT_BITS = 8 };

static GrB_Info transpose_dense(dio_matrix *T, const dio_matrix *A, dio_gpu_matrix source,
                                dio_module *module)
{
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_DEVICE, A->format));
    T->entry_count = A->entry_count;
    const dio_gpu_matrix target = dio_gpu_output(T);
    const int64_t strips = A->row_count * dio_divide_up(A->column_count, STRIP);
    return DIO_LAUNCH(module, "copy_strips", dio_blocks_for_threads(strips), DIO_THREADS, 0,
                      &target, &source);
}

/* Packs the entries and makes the sort's first pass at once, which saves a fifth of the traffic. */
static GrB_Info deal(dio_gpu_tuples_view tuples, dio_gpu_matrix source, int bits,
                     dio_module *module)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t blocks = dio_blocks_for_tiles(tuples.count);
    dio_buffer *counts = NULL;

    DIO_TRY(dio_buffer_new(&counts, DIO_DEVICE, (blocks << bits) + 1, sizeof(int64_t)));
    int64_t *starts = dio_on_device(counts);
    DIO_TRY(DIO_LAUNCH(module, "count_digits", blocks, DIO_THREADS, 0, &starts, &source, &bits));
    DIO_TRY(dio_exclusive_sum(starts, blocks << bits, NULL));
    DIO_TRY(DIO_LAUNCH(module, "deal", blocks, DIO_THREADS, 0, &tuples, &starts, &source, &bits));

cleanup:
    dio_buffer_release(counts);
    return info;
}

/* How many low bits of the columns to deal by: those that would leave CUB a part of a digit. */
static int bits_to_deal(const dio_gpu_tuples *tuples, const dio_matrix *A)
{
    const bool suits = !dio_is_dense(A) && A->stored_rows > 1 && tuples->row_bits > 0 &&
                       dio_gpu_tuples_fit_keys(tuples) && A->type->size <= sizeof(uint64_t);
    const bool fills_chip = dio_blocks_for_tiles(A->entry_count) >= 4 * dio_chip.multiprocessors;
    return suits && fills_chip ? (tuples->row_bits - 1) % DIGIT_BITS + 1 : 0;
}

GrB_Info dio_gpu_transpose(dio_matrix *T, const dio_matrix *A)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix moved = T->iso ? dio_matrix_pattern(A) : *A;
    dio_gpu_tuples tuples = dio_gpu_tuples_for(T, A->entry_count);
    const int dealt_bits = bits_to_deal(&tuples, &moved);
    dio_variant variant = dio_variant_of(dealt_bits ? "transpose_deal.cu" : "transpose.cu");
    dio_module *module;
    dio_gpu_matrix source;

    dio_variant_matrix(&variant, "Source", &moved);
    dio_variant_number(&variant, "DENSE", dio_is_dense(A));
    DIO_CHECK(dio_module_load(&module, &variant));
    DIO_CHECK(dio_gpu_input_with_rows(&source, &moved, true));
    if (dio_is_dense(A))
        return transpose_dense(T, A, source, module);

    DIO_TRY(dio_gpu_tuples_allocate(&tuples));
    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(&tuples);
    DIO_TRY(dealt_bits ? deal(view, source, dealt_bits, module)
                       : DIO_LAUNCH(module, "pack", dio_blocks_for_threads(view.count), DIO_THREADS,
                                    0, &view, &source));
    if (A->stored_rows > 1)
        DIO_TRY(dio_gpu_tuples_sort(&tuples, tuples.column_bits + dealt_bits));
    DIO_TRY(dio_gpu_tuples_compress(T, &tuples));

cleanup:
    dio_gpu_tuples_release(&tuples);
    return info;
}
