/* Looking up a list of places. */
#include "cpu/kernels.h"

#include <stdatomic.h>

typedef struct {
    dio_view T, A;
    const dio_list *rows, *columns;
    _Atomic int64_t found;
} looking;

static void look_up_share(void *job, dio_task task)
{
    looking *work = job;
    const dio_view T = work->T, A = work->A;
    int64_t found = 0;
    for (int64_t k = task.begin; k < task.end; k++) {
        const int64_t p =
            dio_find(&A, dio_list_item(work->rows, k), dio_list_item(work->columns, k));
        T.present[k] = p >= 0;
        found += p >= 0;
        if (p >= 0 && !T.iso)
            dio_copy_value(dio_value_at(&T, k), dio_value_at(&A, p), A.value_size);
    }
    work->found += found;
}

GrB_Info dio_cpu_look_up(DIO_UNUSED const dio_backend *cpu, dio_matrix *T, const dio_matrix *A,
                         const dio_list *rows, const dio_list *columns)
{
    enum { SEARCH_WORK = 16 };
    looking work = {.rows = rows, .columns = columns};
    DIO_CHECK(dio_view_read(&work.A, A, DIO_HOST));
    DIO_CHECK(dio_buffer_read(rows->items, DIO_HOST));
    DIO_CHECK(dio_buffer_read(columns->items, DIO_HOST));
    DIO_CHECK(dio_matrix_allocate_dense(T, DIO_HOST, DIO_BITMAP));
    work.T = dio_view_of(T, DIO_HOST);
    dio_run_tasks(dio_tasks_for(rows->count, SEARCH_WORK * (double)rows->count), look_up_share,
                  &work);
    T->entry_count = work.found;
    return GrB_SUCCESS;
}
