/* Transposition: a stable sort by column, or for a dense matrix a copy. */
#include "launch.h"
#include "tuples.h"

/* As in kernels/transpose.cu. */
enum { STRIP = 8 };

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

GrB_Info dio_gpu_transpose(dio_matrix *T, const dio_matrix *A)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix moved = T->iso ? dio_matrix_pattern(A) : *A;
    dio_variant variant = dio_variant_of("transpose.cu");
    dio_gpu_tuples tuples = dio_gpu_tuples_for(T, A->entry_count);
    dio_module *module;
    dio_gpu_matrix source;

    dio_variant_matrix(&variant, "Source", &moved);
    DIO_CHECK(dio_module_load(&module, &variant));
    DIO_CHECK(dio_gpu_input_with_rows(&source, &moved, true));
    if (dio_is_dense(A))
        return transpose_dense(T, A, source, module);

    DIO_TRY(dio_gpu_tuples_allocate(&tuples));
    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(&tuples);
    DIO_TRY(DIO_LAUNCH(module, "pack", dio_blocks_for_tiles(view.count), DIO_THREADS, 0, &view,
                       &source));
    if (A->stored_rows > 1)
        DIO_TRY(dio_gpu_tuples_sort(&tuples, true));
    DIO_TRY(dio_gpu_tuples_compress(T, &tuples));

cleanup:
    dio_gpu_tuples_release(&tuples);
    return info;
}
