/* Sorting, combining and unpacking tuples. */
#include "tuples/tuples.h"

#include "common/marks.h"

static size_t slot_size(const dio_gpu_tuples *tuples)
{
    return tuples->type ? DIO_PADDED_SIZE(tuples->type->size) : 0;
}

GrB_Info dio_gpu_tuples_allocate(dio_gpu_tuples *tuples)
{
    if (!dio_gpu_tuples_fit_keys(tuples))
        DIO_CHECK(dio_buffer_new(&tuples->columns, DIO_DEVICE, tuples->count, sizeof(uint64_t)));
    if (tuples->type)
        DIO_CHECK(dio_buffer_new(&tuples->values, DIO_DEVICE, tuples->count, slot_size(tuples)));
    return dio_buffer_new(&tuples->keys, DIO_DEVICE, tuples->count, sizeof(uint64_t));
}

void dio_gpu_tuples_release(dio_gpu_tuples *tuples)
{
    dio_buffer_release(tuples->keys);
    dio_buffer_release(tuples->columns);
    dio_buffer_release(tuples->values);
    tuples->keys = tuples->columns = tuples->values = NULL;
}

dio_gpu_tuples_view dio_gpu_tuples_view_of(const dio_gpu_tuples *tuples)
{
    return (dio_gpu_tuples_view){dio_on_device(tuples->keys), dio_on_device(tuples->columns),
                                 dio_on_device(tuples->values), tuples->count,
                                 tuples->columns ? 0 : tuples->column_bits};
}

/* ---- Sorting ---- */

/* Rearranges *items, if there are any, as the sort's payloads tell. */
static GrB_Info permute(dio_buffer **items, size_t size, const dio_sortable *order,
                        dio_module *module)
{
    dio_buffer *permuted = NULL;
    if (!*items)
        return GrB_SUCCESS;
    DIO_CHECK(dio_buffer_new(&permuted, DIO_DEVICE, order->count, size));

    const void *target = dio_on_device(permuted), *source = dio_on_device(*items);
    const void *positions = dio_on_device(order->payloads);
    const int width = (int)(size / 4);

    const GrB_Info info =
        DIO_LAUNCH(module, "permute", dio_blocks_for_threads(order->count), DIO_THREADS, 0, &target,
                   &source, &positions, &order->count, &width);
    dio_buffer_release(*items);
    *items = permuted;
    return info;
}

/* Positions travel with the keys, and then fetch whatever could not. */
static GrB_Info sort_indirectly(dio_gpu *gpu, dio_gpu_tuples *tuples, bool columns_in_order,
                                int first_bit, int end_bit)
{
    GrB_Info info = GrB_SUCCESS;
    dio_sortable order = {tuples->count, NULL, NULL, sizeof(uint64_t), sizeof(int64_t)};
    dio_module *module;

    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(dio_buffer_new(&order.payloads, DIO_DEVICE, order.count, order.payload_size));
    const int64_t *positions = dio_on_device(order.payloads);
    DIO_TRY(DIO_LAUNCH(module, "number", dio_blocks_for_threads(order.count), DIO_THREADS, 0,
                       &positions, &order.count));
    if (tuples->columns && !columns_in_order) {
        order.keys = dio_buffer_share(tuples->columns);
        DIO_TRY(dio_radix_sort(gpu, &order, 0, tuples->column_bits));
        DIO_TRY(permute(&tuples->keys, sizeof(uint64_t), &order, module));
        dio_buffer_release(order.keys);
    }
    order.keys = tuples->keys;
    tuples->keys = NULL;
    DIO_TRY(dio_radix_sort(gpu, &order, first_bit, end_bit));
    tuples->keys = dio_buffer_share(order.keys);
    DIO_TRY(permute(&tuples->columns, sizeof(uint64_t), &order, module));
    DIO_TRY(permute(&tuples->values, slot_size(tuples), &order, module));

cleanup:
    dio_sortable_release(&order);
    return info;
}

GrB_Info dio_gpu_tuples_sort(dio_gpu *gpu, dio_gpu_tuples *tuples, int sorted_bits)
{
    const int shift = (int)dio_gpu_tuples_view_of(tuples).shift;
    const bool columns_in_order = sorted_bits >= tuples->column_bits;
    const int first_bit = columns_in_order ? shift + sorted_bits - tuples->column_bits : 0;
    const int end_bit = shift + tuples->row_bits;
    if (tuples->columns || slot_size(tuples) > sizeof(uint64_t))
        return sort_indirectly(gpu, tuples, columns_in_order, first_bit, end_bit);

    dio_sortable items = {tuples->count, tuples->keys, tuples->values, sizeof(uint64_t),
                          slot_size(tuples)};
    const GrB_Info info = dio_radix_sort(gpu, &items, first_bit, end_bit);
    tuples->keys = items.keys;
    tuples->values = items.payloads;
    return info;
}

/* ---- Runs: tuples that have the same place, or only the same row ---- */

static GrB_Info mark_runs(dio_gpu *gpu, dio_marks *marks, int64_t *run_count,
                          dio_gpu_tuples_view tuples, bool of_rows, dio_module *module)
{
    DIO_CHECK(dio_marks_new(marks, tuples.count));
    DIO_CHECK(DIO_LAUNCH(module, "mark_runs", dio_marks_blocks(marks), DIO_THREADS, 0, &tuples,
                         &of_rows, &marks->argument));
    return dio_marks_total(gpu, run_count, marks);
}

static GrB_Info list_runs(dio_gpu_tuples_view kept, const int64_t *starts,
                          dio_gpu_tuples_view tuples, bool of_rows, const dio_marks *marks,
                          dio_module *module)
{
    return DIO_LAUNCH(module, "list_runs", dio_marks_blocks(marks), DIO_THREADS, 0, &kept, &starts,
                      &tuples, &of_rows, &marks->argument);
}

static GrB_Info fold_runs(dio_gpu *gpu, dio_gpu_tuples_view folded, dio_gpu_tuples_view tuples,
                          const int64_t *starts, const dio_type *type, dio_function combine)
{
    const dio_operator *op = combine.op;
    const bool in_any_order = op->z_type == type && op->opcode != DIO_ANY && dio_monoid_of(op);
    dio_variant variant = dio_variant_of("fold.cu");
    dio_module *module;
    dio_variant_values(&variant, "Source", type);
    dio_variant_function(&variant, "Combine", combine);
    dio_variant_number(&variant, "IN_ANY_ORDER", in_any_order);
    DIO_CHECK(dio_module_load(gpu, &module, &variant));
    if (in_any_order && tuples.count - folded.count >= DIO_FOLD_CHUNK - 1)
        DIO_CHECK(DIO_LAUNCH(module, "fold_chunks",
                             dio_blocks_for_threads(tuples.count / DIO_FOLD_CHUNK * DIO_WARP),
                             DIO_THREADS, 0, &tuples));
    return DIO_LAUNCH(module, "fold_runs", dio_blocks_for_threads(folded.count), DIO_THREADS, 0,
                      &folded, &tuples, &starts);
}

/* Leaves one value for each of `run_count` runs. */
static GrB_Info fold_values(dio_gpu *gpu, dio_gpu_tuples *tuples, const dio_marks *marks,
                            int64_t run_count, dio_function combine, dio_module *module)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_gpu_tuples_view all = dio_gpu_tuples_view_of(tuples);
    dio_buffer *values = NULL, *starts_buffer = NULL;
    DIO_TRY(dio_buffer_new(&values, DIO_DEVICE, run_count, slot_size(tuples)));
    DIO_TRY(dio_buffer_new(&starts_buffer, DIO_DEVICE, run_count + 1, sizeof(int64_t)));
    const dio_gpu_tuples_view folded = {.values = dio_on_device(values), .count = run_count};
    const int64_t *starts = dio_on_device(starts_buffer);
    DIO_TRY(list_runs(folded, starts, all, false, marks, module));
    DIO_TRY(fold_runs(gpu, folded, all, starts, tuples->type, combine));
    dio_buffer_release(tuples->values);
    tuples->values = dio_buffer_share(values);
cleanup:
    dio_buffer_release(values);
    dio_buffer_release(starts_buffer);
    return info;
}

/* Values and places are done in turn, so that this takes no more memory than the sort. */
GrB_Info dio_gpu_tuples_combine(dio_gpu *gpu, dio_gpu_tuples *tuples, dio_function combine)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_gpu_tuples_view all = dio_gpu_tuples_view_of(tuples);
    dio_gpu_tuples distinct = {.row_bits = tuples->row_bits, .column_bits = tuples->column_bits};
    dio_marks marks = {0};
    dio_module *module;

    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(mark_runs(gpu, &marks, &distinct.count, all, false, module));
    if (distinct.count == tuples->count)
        goto cleanup;
    DIO_TRY(combine.op ? GrB_SUCCESS : GrB_INVALID_VALUE);
    if (tuples->type)
        DIO_TRY(fold_values(gpu, tuples, &marks, distinct.count, combine, module));
    DIO_TRY(dio_gpu_tuples_allocate(&distinct));
    DIO_TRY(list_runs(dio_gpu_tuples_view_of(&distinct), NULL, all, false, &marks, module));

    distinct.type = tuples->type;
    distinct.values = dio_buffer_share(tuples->values);
    const dio_gpu_tuples repeated = *tuples;
    *tuples = distinct;
    distinct = repeated;

cleanup:
    dio_gpu_tuples_release(&distinct);
    dio_marks_release(&marks);
    return info;
}

/* ---- Unpacking ---- */

GrB_Info dio_gpu_tuples_unpack(dio_gpu *gpu, dio_matrix *T, const dio_gpu_tuples *tuples,
                               int64_t *offsets, int64_t row_count, int64_t base)
{
    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(tuples);
    const bool wide = dio_needs_wide_indices(T->column_count);
    dio_module *module;

    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    T->entry_count = tuples->count;
    DIO_CHECK(dio_buffer_new(&T->indices, DIO_DEVICE, T->entry_count, dio_index_size(T)));
    const void *indices = dio_on_device(T->indices);
    DIO_CHECK(DIO_LAUNCH(module, "unpack", dio_blocks_for_tiles(view.count + 1), DIO_THREADS, 0,
                         &indices, &wide, &offsets, &row_count, &base, &view));
    if (T->iso)
        return GrB_SUCCESS;
    if (slot_size(tuples) == T->type->size) {
        T->values = dio_buffer_share(tuples->values);
        return GrB_SUCCESS;
    }
    DIO_CHECK(dio_buffer_new(&T->values, DIO_DEVICE, T->entry_count, T->type->size));
    const void *values = dio_on_device(T->values);
    const int size = (int)T->type->size;
    return DIO_LAUNCH(module, "remove_padding", dio_blocks_for_threads(view.count), DIO_THREADS, 0,
                      &values, &size, &view);
}

static GrB_Info list_rows(dio_gpu *gpu, dio_matrix *T, dio_gpu_tuples_view tuples)
{
    GrB_Info info = GrB_SUCCESS;
    const bool of_rows = true;
    dio_marks marks = {0};
    dio_module *module;

    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(mark_runs(gpu, &marks, &T->filled_rows, tuples, of_rows, module));
    DIO_TRY(dio_matrix_allocate_rows(T, DIO_DEVICE, DIO_HYPERSPARSE, T->filled_rows));
    const dio_gpu_tuples_view names = {.keys = dio_on_device(T->row_names),
                                       .count = T->stored_rows};
    DIO_TRY(list_runs(names, dio_on_device(T->offsets), tuples, of_rows, &marks, module));

cleanup:
    dio_marks_release(&marks);
    return info;
}

GrB_Info dio_gpu_tuples_compress(dio_gpu *gpu, dio_matrix *T, const dio_gpu_tuples *tuples)
{
    enum { MOST_ROWS_PER_ENTRY = 4 };
    int64_t *offsets = NULL;
    T->entry_count = tuples->count;
    if (T->row_count == 1) {
        DIO_CHECK(dio_matrix_close_row(T));
    } else if (T->row_count / MOST_ROWS_PER_ENTRY > tuples->count) {
        DIO_CHECK(list_rows(gpu, T, dio_gpu_tuples_view_of(tuples)));
    } else {
        DIO_CHECK(dio_matrix_allocate_rows(T, DIO_DEVICE, DIO_SPARSE, T->row_count));
        offsets = dio_on_device(T->offsets);
    }
    return dio_gpu_tuples_unpack(gpu, T, tuples, offsets, T->row_count, 0);
}
