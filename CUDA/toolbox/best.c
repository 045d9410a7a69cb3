/* The least or greatest entry of each row. */
#include "common/launch.h"

GrB_Info dio_gpu_best(const dio_backend *backend, dio_matrix *T, dio_matrix *P, const dio_matrix *A,
                      bool largest, bool zeros)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    const dio_operator second = dio_copying_operator(DIO_SECOND, A->type);
    const dio_product product = {
        .add = dio_monoid_of(dio_built_in(largest ? DIO_MAX : DIO_MIN, A->type)),
        .multiply = {.op = &second}};
    dio_matrix ones = dio_gpu_everywhere();
    ones.column_count = ones.entry_count = A->column_count;
    DIO_CHECK(dio_gpu_pull(backend, T, &ones, A, &product));
    if (zeros) {
        dio_buffer_release(T->present);
        T->present = NULL;
        T->format = DIO_FULL;
        T->entry_count = A->stored_rows;
    }
    dio_matrix_share_structure(P, T);
    DIO_CHECK(dio_matrix_allocate_values(P, DIO_DEVICE));

    dio_variant variant = dio_variant_of("best.cu");
    dio_variant_matrix(&variant, "Source", A);
    dio_variant_function(&variant, "Compare", (dio_function){.op = dio_built_in(DIO_EQ, A->type)});
    dio_module *module;
    dio_gpu_matrix source;
    void *best = dio_on_device(T->values), *columns = dio_on_device(P->values);
    DIO_CHECK(dio_module_load(gpu, &module, &variant));
    DIO_CHECK(dio_gpu_input_with_rows(gpu, &source, A, !A->iso));
    DIO_CHECK(dio_device_fill(gpu, columns, 0xff, P->values->bytes));
    if (!A->iso)
        DIO_CHECK(DIO_LAUNCH(module, "match", dio_blocks_for_tiles(A->entry_count), DIO_THREADS, 0,
                             &columns, &source, &best));
    return DIO_LAUNCH(module, "choose", dio_blocks_for_threads(A->stored_rows), DIO_THREADS, 0,
                      &best, &columns, &source, &largest, &zeros);
}
