/* From a file's tuples to its matrix and labels. */
#include "io/tuples.h"
#include "run/write_back.h"

#include <stdio.h>

/* Moves each row and column k of T, a sparse matrix of the ids in use, back to numbers[k]. */
static GrB_Info spread_out(dio_matrix *T, const GrB_Index *numbers, const int64_t size[2])
{
    const int64_t n = T->row_count;
    dio_list rows = {.wide = true, .rising = true};
    DIO_CHECK(dio_step_convert(&dio_cpu_backend, T, DIO_HYPERSPARSE));
    DIO_CHECK(dio_buffer_borrow(&rows.items, DIO_HOST, numbers, n * sizeof *numbers, NULL, NULL));
    dio_list columns = rows;
    /* An id that only columns use may lie beyond the last row, and the reverse. */
    rows.count = T->row_count = dio_lower_bound(numbers, true, 0, n, size[0]);
    columns.count = T->column_count = dio_lower_bound(numbers, true, 0, n, size[1]);
    const GrB_Info info = dio_step_scatter(&dio_cpu_backend, T, size[0], size[1], &rows, &columns);
    dio_list_release(&rows);
    return info;
}

static GrB_Info refuse_sum(const DxB_Graph *graph, const dio_layout *layout, const dio_input *input,
                           const int64_t position[2])
{
    char ends[2][64];
    for (int axis = 0; axis < 2; axis++) {
        const int64_t v = position[axis];
        if (graph->names)
            snprintf(ends[axis], sizeof *ends, "%s", graph->names[v]);
        else
            snprintf(ends[axis], sizeof *ends, "%" PRId64,
                     (graph->numbers ? (int64_t)graph->numbers[v] : v) + layout->first_index);
    }
    return DIO_REFUSE(input, 0, "the sum of the entries from %s to %s does not fit the type %s",
                      ends[0], ends[1], dio_noted_type_name(layout->type->code));
}

/* An edge list's size grows to hold its ids, and is square unless a note says otherwise. */
static GrB_Info find_size(int64_t size[2], const dio_layout *layout, const dio_tuples *tuples,
                          const GrB_Index *numbers)
{
    uint64_t extent[2] = {tuples->extent[0], tuples->extent[1]};
    for (int axis = 0; axis < 2 && numbers; axis++) {
        dio_key last = 0;
        for (int64_t k = 0; k < tuples->count; k++)
            last = (dio_key)dio_max(last, tuples->keys[axis][k]);
        extent[axis] = tuples->count > 0 ? numbers[last] + 1 : extent[axis];
    }
    DIO_CHECK(dio_merge_parts(tuples, extent, 2, DIO_LARGEST));
    for (int axis = 0; axis < 2; axis++)
        size[axis] = dio_max(layout->size[axis], (int64_t)extent[axis]);
    if (layout->size[0] < 0 || layout->symmetry != DIO_GENERAL || tuples->two_way)
        size[0] = size[1] = dio_max(size[0], size[1]);
    return GrB_SUCCESS;
}

/* A matrix whose ids are far apart is assembled like a graph, from those in use, and spread out. */
GrB_Info dio_build_graph(DxB_Graph *graph, dio_tuples *tuples, const dio_layout *layout,
                         const dio_input *input)
{
    GrB_Info info = GrB_SUCCESS;
    const DxB_FileOptions *options = input->options;
    const bool has_labels = dio_ids_are_labels(layout);
    const dio_type *type = options->weights == DxB_WEIGHTS_NONE && !options->type
                               ? &dio_types[DIO_BOOL]
                               : layout->type;
    dio_repeats repeats = {.rule = options->weights};
    dio_matrix T = {0};
    int64_t size[2], n = 0;

    DIO_CHECK(find_size(size, layout, tuples, NULL));
    const bool renumbers =
        has_labels || tuples->ids.count > 0 || dio_needs_wide_indices(size[1]) ||
        size[0] > dio_min(INT32_MAX, DIO_ROWS_PER_ENTRY * dio_entries_in_file(tuples));
    if (renumbers) {
        DIO_TRY(dio_number_vertices(graph, &n, tuples, layout));
        if (has_labels)
            size[0] = size[1] = n;
        else
            DIO_TRY(find_size(size, layout, tuples, graph->numbers));
    }
    DIO_TRY(dio_add_images(tuples, layout));
    if (tuples->parts)
        DIO_TRY(tuples->parts->route(tuples, type->size, renumbers ? n : size[0],
                                     has_labels ? NULL : graph->numbers));
    DIO_TRY(dio_object_new(&graph->A, type, size[0], size[1]));
    if (tuples->count > 0) {
        T = dio_matrix_shape(type, renumbers ? n : size[0], renumbers ? n : size[1]);
        info = dio_assemble(&T, &repeats, tuples);
        DIO_TRY(info == GrB_INVALID_VALUE ? refuse_sum(graph, layout, input, repeats.overflow)
                                          : info);
        if (renumbers && !has_labels)
            DIO_TRY(spread_out(&T, graph->numbers, size));
        DIO_TRY(dio_object_take(&dio_cpu_backend, graph->A, &T, false));
    }
    if (!has_labels) {
        dio_free(graph->numbers);
        graph->numbers = NULL;
        DIO_TRY(dio_label_rows(graph, size[0], layout, input));
    }
    /* To a graph, an undirected edge is one. */
    graph->facts.repeats = repeats.count - (layout->is_graph && layout->symmetry == DIO_SYMMETRIC) *
                                               repeats.above_diagonal;

cleanup:
    dio_matrix_release(&T);
    return info;
}
