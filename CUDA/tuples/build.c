/* A matrix from tuples. */
#include "common/launch.h"
#include "tuples/tuples.h"

static GrB_Info pack(dio_gpu *gpu, dio_gpu_tuples *tuples, int64_t *findings, const dio_matrix *T,
                     const dio_list *rows, const dio_list *columns, const dio_matrix *values)
{
    const dio_matrix source = T->iso ? dio_gpu_everywhere() : *values;
    dio_variant variant = dio_variant_of("build.cu");
    dio_module *module;
    dio_gpu_list row_list, column_list;
    dio_gpu_matrix value_row;

    dio_variant_matrix(&variant, "Source", &source);
    DIO_CHECK(dio_module_load(gpu, &module, &variant));
    DIO_CHECK(dio_gpu_input_list(&row_list, rows));
    DIO_CHECK(dio_gpu_input_list(&column_list, columns));
    DIO_CHECK(dio_gpu_input(&value_row, &source));
    DIO_CHECK(dio_gpu_tuples_allocate(tuples));

    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(tuples);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(DIO_LAUNCH(module, "pack", dio_resident_blocks(gpu, dio_blocks_for_tiles(view.count)),
                         DIO_THREADS, 0, &view, &row_list, &column_list, &value_row, &T->row_count,
                         &T->column_count, &mailbox));
    return dio_mailbox_read(gpu, mailbox, findings, sizeof *findings);
}

/* A client's arrays are as large as the packed tuples, and the sort needs as much again. */
static void discard_uploads(const dio_list *rows, const dio_list *columns, const dio_matrix *values)
{
    if (rows->read_once)
        dio_buffer_discard(rows->items);
    if (columns->read_once)
        dio_buffer_discard(columns->items);
    if (!values->iso && dio_buffer_is_borrowed_from(values->values, DIO_HOST) &&
        !values->values->anchors)
        dio_buffer_discard(values->values);
}

GrB_Info dio_gpu_build(const dio_backend *backend, dio_matrix *T, const dio_list *rows,
                       const dio_list *columns, const dio_matrix *values, dio_function combine)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    dio_gpu_tuples tuples = dio_gpu_tuples_for(T, rows->count);
    int64_t findings = 0;

    DIO_TRY(pack(gpu, &tuples, &findings, T, rows, columns, values));
    discard_uploads(rows, columns, values);
    DIO_TRY(findings & DIO_TUPLES_OUTSIDE ? GrB_INDEX_OUT_OF_BOUNDS : GrB_SUCCESS);
    if (findings & DIO_TUPLES_UNORDERED)
        DIO_TRY(dio_gpu_tuples_sort(gpu, &tuples,
                                    findings & DIO_TUPLES_COLUMNS_FALL ? 0 : tuples.column_bits));
    if (findings & (DIO_TUPLES_UNORDERED | DIO_TUPLES_REPEAT))
        DIO_TRY(dio_gpu_tuples_combine(gpu, &tuples, combine));
    DIO_TRY(dio_gpu_tuples_compress(gpu, T, &tuples));

cleanup:
    dio_gpu_tuples_release(&tuples);
    return info;
}
