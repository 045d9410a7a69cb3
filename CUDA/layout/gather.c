/* Taking a submatrix. */
#include "common/marks.h"

static GrB_Info look_up_places(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                               const dio_list *rows, const dio_list *columns, bool paired)
{
    const bool full = A->format == DIO_FULL;
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_DEVICE, full ? DIO_FULL : DIO_BITMAP));
    dio_variant variant = dio_variant_of("look_up.cu");
    dio_variant_matrix(&variant, "Target", T);
    dio_variant_matrix(&variant, "Source", A);
    dio_variant_number(&variant, "PAIRED", paired);
    dio_module *module;
    dio_gpu_matrix source;
    dio_gpu_list row_list, column_list;
    DIO_CHECK(dio_module_load(gpu, &module, &variant));
    DIO_CHECK(dio_gpu_input(&source, A));
    DIO_CHECK(dio_gpu_input_list(&row_list, rows));
    DIO_CHECK(dio_gpu_input_list(&column_list, columns));
    const dio_gpu_matrix target = dio_gpu_output(T);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    const int64_t blocks = dio_blocks_for_tiles(dio_place_count(T));
    DIO_CHECK(DIO_LAUNCH(module, "look_up", full ? blocks : dio_resident_blocks(gpu, blocks),
                         DIO_THREADS, 0, &target, &source, &row_list, &column_list, &mailbox));
    return full ? GrB_SUCCESS
                : dio_mailbox_read(gpu, mailbox, &T->entry_count, sizeof T->entry_count);
}

GrB_Info dio_gpu_look_up(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                         const dio_list *rows, const dio_list *columns)
{
    return look_up_places(dio_gpu_of(backend), T, A, rows, columns, true);
}

/* ---- Columns in any order ---- */

/* T = A * P, where P has one entry in each column. */
static GrB_Info multiply(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, const dio_matrix *P)
{
    const dio_product picks = {dio_monoid_of(dio_built_in(DIO_ANY, A->type)),
                               {.op = dio_built_in(DIO_FIRST, A->type)},
                               .mask = {0}};
    return dio_gpu_product(&gpu->backend, T, A, P, &picks);
}

/* A user's type has no ANY, so the product moves the numbers of A's slots, and the values follow.
 */
static GrB_Info multiply_by_slots(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                  const dio_matrix *P)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_list first_row = dio_range(0, 1);
    const dio_gpu_list numbers = {.count = A->entry_count, .step = 1};
    dio_matrix slots = dio_matrix_shape(&dio_types[DIO_INT64], A->row_count, A->column_count);
    dio_matrix moved = dio_matrix_shape(slots.type, T->row_count, T->column_count), values = {0};
    dio_module *module;
    dio_matrix_share_structure(&slots, A);
    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(dio_matrix_allocate_values(&slots, DIO_DEVICE));
    int64_t *items = dio_on_device(slots.values);
    DIO_TRY(DIO_LAUNCH(module, "write_items", dio_blocks_for_threads(numbers.count), DIO_THREADS, 0,
                       &items, &numbers));
    DIO_TRY(multiply(gpu, &moved, &slots, P));
    dio_matrix_share_structure(T, &moved);
    if (T->iso)
        goto cleanup;

    const dio_matrix row = {.type = A->type,
                            .format = DIO_FULL,
                            .row_count = 1,
                            .column_count = A->entry_count,
                            .values = A->values};
    const dio_list order = {.count = moved.entry_count, .items = moved.values, .wide = true};
    values = dio_matrix_shape(A->type, 1, order.count);
    DIO_TRY(look_up_places(gpu, &values, &row, &first_row, &order, false));
    T->values = dio_buffer_share(values.values);
cleanup:
    dio_matrix_release(&slots);
    dio_matrix_release(&moved);
    dio_matrix_release(&values);
    return info;
}

/* Repeats and disorder are left to a product with the matrix that has (columns[c], c). */
static GrB_Info gather_unordered(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                 const dio_list *rows, const dio_list *columns)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_list all = dio_range(0, A->column_count), numbers = dio_range(0, columns->count);
    dio_matrix ones = dio_gpu_everywhere(), taken = dio_matrix_share(T), P = {0};
    ones.column_count = ones.entry_count = columns->count;
    taken.column_count = A->column_count;
    DIO_TRY(dio_gpu_gather_rising(gpu, &taken, A, rows, &all));
    if (taken.entry_count == 0) {
        DIO_TRY(dio_matrix_make_empty(T));
        goto cleanup;
    }
    P = dio_matrix_shape(ones.type, A->column_count, columns->count);
    DIO_TRY(dio_matrix_make_iso(&P, dio_iso_value(&ones)));
    DIO_TRY(dio_gpu_build(&gpu->backend, &P, columns, &numbers, &ones, (dio_function){0}));
    DIO_TRY(A->type->code == DIO_USER_TYPE ? multiply_by_slots(gpu, T, &taken, &P)
                                           : multiply(gpu, T, &taken, &P));
cleanup:
    dio_matrix_release(&taken);
    dio_matrix_release(&P);
    return info;
}

/* A falling range may be too long to list: it is taken rising, and each row is turned round. */
static GrB_Info gather_backwards(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                 const dio_list *rows, const dio_list *columns)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_list forwards = {.count = columns->count,
                               .start = dio_list_item(columns, columns->count - 1),
                               .step = -columns->step};
    dio_matrix taken = dio_matrix_share(T);
    DIO_TRY(dio_gpu_gather_rising(gpu, &taken, A, rows, &forwards));
    dio_matrix_share_rows(T, &taken);
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE, taken.entry_count));

    dio_variant variant = dio_variant_of("reverse_columns.cu");
    dio_variant_matrix(&variant, "Source", T);
    dio_module *module;
    dio_gpu_matrix source;
    DIO_TRY(dio_module_load(gpu, &module, &variant));
    DIO_TRY(dio_gpu_input_with_rows(gpu, &source, &taken, true));
    const dio_gpu_matrix target = dio_gpu_output(T);
    DIO_TRY(DIO_LAUNCH(module, "mirror", dio_blocks_for_threads(T->entry_count), DIO_THREADS, 0,
                       &target, &source));
cleanup:
    dio_matrix_release(&taken);
    return info;
}

GrB_Info dio_gpu_inspect(const dio_backend *backend, dio_list_faults *faults, const dio_list *list,
                         int64_t dimension)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    dio_module *module;
    dio_gpu_list items;
    int64_t faulty_blocks;
    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    DIO_CHECK(dio_gpu_input_list(&items, list));
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(DIO_LAUNCH(module, "inspect",
                         dio_reading_blocks(gpu, dio_blocks_for_tiles(list->count)), DIO_THREADS, 0,
                         &items, &dimension, &mailbox));
    DIO_CHECK(dio_mailbox_read(gpu, mailbox, &faulty_blocks, sizeof faulty_blocks));
    *faults =
        (dio_list_faults){.outside = faulty_blocks >> 32, .unordered = (uint32_t)faulty_blocks};
    return GrB_SUCCESS;
}

static GrB_Info gather_compressed(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                  const dio_list *rows, const dio_list *columns)
{
    if (columns->rising || (!columns->items && columns->step > 0))
        return dio_gpu_gather_rising(gpu, T, A, rows, columns);
    return columns->items || columns->step == 0 ? gather_unordered(gpu, T, A, rows, columns)
                                                : gather_backwards(gpu, T, A, rows, columns);
}

/* ---- A range of rows, far more than A stores ---- */

static GrB_Info gather_stored_rows(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                   const dio_list *rows, const dio_list *columns)
{
    GrB_Info info = GrB_SUCCESS;
    dio_module *module;
    dio_marks marks = {0};
    dio_gpu_list range;
    dio_list names = {.wide = true}, numbers = {.wide = true};
    dio_matrix packed = dio_matrix_share(T);
    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(dio_gpu_input_list(&range, rows));
    DIO_TRY(dio_buffer_read(A->row_names, DIO_DEVICE));
    const int64_t *stored = dio_on_device(A->row_names);
    DIO_TRY(dio_marks_new(&marks, A->stored_rows));
    DIO_TRY(DIO_LAUNCH(module, "mark_names_in_range", dio_marks_blocks(&marks), DIO_THREADS, 0,
                       &stored, &range, &marks.argument));
    DIO_TRY(dio_marks_total(gpu, &names.count, &marks));
    numbers.count = packed.row_count = packed.stored_rows = names.count;
    if (names.count > 0) {
        DIO_TRY(dio_buffer_new(&names.items, DIO_DEVICE, names.count, sizeof(int64_t)));
        DIO_TRY(dio_buffer_new(&numbers.items, DIO_DEVICE, names.count, sizeof(int64_t)));
        int64_t *kept_names = dio_on_device(names.items),
                *kept_numbers = dio_on_device(numbers.items);
        DIO_TRY(DIO_LAUNCH(module, "list_names_in_range", dio_marks_blocks(&marks), DIO_THREADS, 0,
                           &kept_names, &kept_numbers, &names.count, &stored, &range,
                           &marks.argument));
        DIO_TRY(gather_compressed(gpu, &packed, A, &names, columns));
    }
    const dio_list all = dio_range(0, T->column_count);
    DIO_TRY(packed.entry_count ? dio_gpu_scatter(&gpu->backend, T, &packed, &numbers, &all)
                               : dio_matrix_make_empty(T));
cleanup:
    dio_marks_release(&marks);
    dio_list_release(&names);
    dio_list_release(&numbers);
    dio_matrix_release(&packed);
    return info;
}

GrB_Info dio_gpu_gather(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                        const dio_list *rows, const dio_list *columns)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    if (dio_is_dense(A) || (rows->count == 1 && columns->items))
        return look_up_places(gpu, T, A, rows, columns, false);
    if (A->format == DIO_HYPERSPARSE && !rows->items && rows->step != 0 &&
        rows->count > A->stored_rows)
        return gather_stored_rows(gpu, T, A, rows, columns);
    return gather_compressed(gpu, T, A, rows, columns);
}
