/* The Kronecker product. */
#include "common/launch.h"

/* Without empty rows in the factors there are none in T, and so no more rows than entries. */
static GrB_Info without_empty_rows(dio_gpu *gpu, dio_matrix *X, const dio_matrix *A)
{
    if (A->filled_rows == A->stored_rows || A->row_count == 1) {
        *X = dio_matrix_share(A);
        return GrB_SUCCESS;
    }
    *X = dio_matrix_shape(A->type, A->row_count, A->column_count);
    X->iso = A->iso;
    X->values = A->iso ? dio_buffer_share(A->values) : NULL;
    return dio_gpu_convert(&gpu->backend, X, A, DIO_HYPERSPARSE);
}

GrB_Info dio_gpu_kronecker(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                           const dio_matrix *B, dio_function f)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    dio_variant variant = dio_variant_of("kronecker.cu");
    dio_matrix X = {0}, Y = {0};
    dio_module *module;
    dio_gpu_matrix left, right;

    DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE,
                                        dio_saturated_product(A->entry_count, B->entry_count)));
    DIO_TRY(without_empty_rows(gpu, &X, A));
    DIO_TRY(without_empty_rows(gpu, &Y, B));
    const int64_t rows = T->filled_rows = X.stored_rows * Y.stored_rows;
    DIO_TRY(T->row_count == 1
                ? dio_matrix_close_row(T)
                : dio_matrix_allocate_rows(
                      T, DIO_DEVICE, rows == T->row_count ? DIO_SPARSE : DIO_HYPERSPARSE, rows));

    dio_variant_matrix(&variant, "Target", T);
    dio_variant_matrix(&variant, "Left", &X);
    dio_variant_matrix(&variant, "Right", &Y);
    dio_variant_function(&variant, "Combine", T->iso ? (dio_function){0} : f);
    DIO_TRY(dio_module_load(gpu, &module, &variant));
    DIO_TRY(dio_gpu_input_with_rows(gpu, &left, &X, true));
    DIO_TRY(dio_gpu_input_with_rows(gpu, &right, &Y, true));
    const dio_gpu_matrix target = dio_gpu_output(T);
    DIO_TRY(DIO_LAUNCH(module, "kronecker", dio_blocks_for_threads(T->entry_count), DIO_THREADS, 0,
                       &target, &left, &right));

cleanup:
    dio_matrix_release(&X);
    dio_matrix_release(&Y);
    return info;
}
