/* Renumbering a matrix's rows and columns by rising lists, which keeps its entries in order. */
#include "cpu/kernels.h"

typedef struct {
    const dio_list *list;
    const void *source; /* null for 0, 1, 2, ... */
    void *target;
    bool source_wide, target_wide;
} renumber_job;

static void renumber(void *context, dio_task task)
{
    const renumber_job job = *(const renumber_job *)context;
    const dio_list list = *job.list;
    const void *items = dio_buffer_data(list.items, DIO_HOST);
    for (int64_t k = task.begin; k < task.end; k++) {
        const int64_t old = job.source ? dio_index_load(job.source, job.source_wide, k) : k;
        dio_index_store(job.target, job.target_wide, k,
                        items ? dio_index_load(items, list.wide, old)
                              : list.start + old * list.step);
    }
}

GrB_Info dio_cpu_scatter(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                         const dio_list *rows, const dio_list *columns)
{
    dio_view view;
    DIO_CHECK(dio_view_read(&view, A, DIO_HOST));
    DIO_CHECK(dio_buffer_read(rows->items, DIO_HOST));
    DIO_CHECK(dio_buffer_read(columns->items, DIO_HOST));

    /* A rising list as long as its dimension changes nothing. */
    dio_matrix_share_rows(T, A);
    if (rows->count != T->row_count) {
        dio_buffer_release(T->row_names);
        T->row_names = NULL;
        T->format = DIO_HYPERSPARSE;
        DIO_CHECK(dio_buffer_new(&T->row_names, DIO_HOST, A->stored_rows, sizeof(int64_t)));
        dio_run_items(A->stored_rows, renumber,
                      &(renumber_job){rows, view.row_names, dio_buffer_data(T->row_names, DIO_HOST),
                                      true, true});
    }
    T->filled_rows = A->filled_rows;
    T->entry_count = A->entry_count;
    dio_cpu_share_values(T, A);

    const bool wide = dio_needs_wide_indices(T->column_count);
    if (wide == view.wide &&
        (columns->count == T->column_count || dio_list_is_all(columns, columns->count))) {
        T->indices = dio_buffer_share(A->indices);
        return GrB_SUCCESS;
    }
    DIO_CHECK(dio_buffer_new(&T->indices, DIO_HOST, A->entry_count, dio_index_size(T)));
    dio_run_items(A->entry_count, renumber,
                  &(renumber_job){columns, view.indices, dio_buffer_data(T->indices, DIO_HOST),
                                  view.wide, wide});
    return GrB_SUCCESS;
}
