/* The methods of a product. Each brings the factors to the formats that its kernel takes. */
#include "run/methods/methods.h"

#include "core/trace.h"

/* In the transposed problem the call's operands change places. */
static dio_matrix *left_of(const dio_execution *run)
{
    return run->plan->transposed ? run->B : run->A;
}

static dio_matrix *right_of(const dio_execution *run)
{
    return run->plan->transposed ? run->A : run->B;
}

static dio_product product_of(const dio_execution *run)
{
    const bool transposed = run->plan->transposed;
    return (dio_product){.add = run->call->monoid,
                         .multiply = {run->call->op, transposed, transposed},
                         .mask = run->write.mask,
                         .streams = run->plan->product.streams,
                         .referee = run->plan->referee.calls_off ? &run->plan->referee : NULL};
}

/* Gives T its type, its size and, if it is iso, its value. Kernels keep to the mask. */
static GrB_Info shape_result(dio_execution *run)
{
    const dio_call *call = run->call;
    const dio_size size = dio_size_of(call->C, call->transpose_C != run->plan->transposed);
    run->T = dio_matrix_shape(call->monoid->op->z_type, size.rows, size.columns);
    run->write.masked = true;
    if (!run->plan->product.iso)
        return GrB_SUCCESS;
    return dio_settle_iso(&run->T, product_of(run).multiply, left_of(run), right_of(run));
}

/* A factor is empty, or both are full and all terms are one value. */
GrB_Info dio_run_trivial_product(dio_execution *run)
{
    const dio_call *call = run->call;
    const bool empty = run->A->entry_count == 0 || run->B->entry_count == 0;
    DIO_CHECK(shape_result(run));
    if (empty)
        return dio_step_clear(&run->T, run->T.type, run->T.row_count, run->T.column_count);
    run->write.masked = false;
    DIO_CHECK(dio_sum_copies(dio_buffer_data(run->T.values, DIO_HOST), call->monoid,
                             dio_size_of(call->A, call->transpose_A).columns));
    return dio_matrix_allocate_dense(&run->T, DIO_HOST, DIO_FULL);
}

/* ---- By rows: each entry of the left factor scales a row of the right ---- */

/* A constant X may be too wide to list, but only Y's stored rows meet it. */
static GrB_Info compress_left(const dio_backend *backend, dio_matrix *X, const dio_matrix *Y)
{
    if (dio_is_constant(X) && Y->format == DIO_HYPERSPARSE) {
        const dio_list rows = dio_range(0, X->row_count), columns = dio_row_names_of(Y);
        const dio_list first_columns = dio_range(0, columns.count);
        DIO_CHECK(dio_step_gather(backend, X, &rows, &first_columns));
        DIO_CHECK(dio_step_scatter(backend, X, rows.count, Y->row_count, &rows, &columns));
    }
    return dio_step_compress(backend, X);
}

/* T = X * Y for a dense Y, or its transpose if `by_column`. T has its shape, and the mask is left
 * to write-back. */
static GrB_Info multiply_by_dense(dio_execution *run, dio_matrix *X, const dio_matrix *Y,
                                  dio_function multiply, bool by_column)
{
    const dio_backend *backend = run->backend;
    const dio_product product = {
        .add = run->call->monoid, .multiply = multiply, .by_column = by_column};
    dio_matrix *T = &run->T;
    DIO_CHECK(dio_step_compress(backend, X));
    run->write.masked = false;
    T->row_count = T->stored_rows = by_column ? Y->column_count : X->stored_rows;
    T->column_count = by_column ? X->stored_rows : Y->column_count;
    DIO_CHECK(backend->dense_product(backend, T, X, Y, &product));
    const dio_list rows = dio_row_names_of(X), columns = dio_range(0, Y->column_count);
    return by_column ? dio_step_scatter(backend, T, columns.count, X->row_count, &columns, &rows)
                     : dio_step_scatter(backend, T, X->row_count, columns.count, &rows, &columns);
}

GrB_Info dio_run_dense_product(dio_execution *run)
{
    DIO_CHECK(shape_result(run));
    return multiply_by_dense(run, left_of(run), right_of(run), product_of(run).multiply, false);
}

GrB_Info dio_run_product(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const dio_product product = product_of(run);
    DIO_CHECK(shape_result(run));
    DIO_CHECK(compress_left(backend, left_of(run), right_of(run)));
    return backend->product(backend, &run->T, left_of(run), right_of(run), &product);
}

GrB_Info dio_run_push(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *backend = run->backend;
    const dio_product product = product_of(run);
    const double budget = run->budget / DIO_SCATTER_WORK;
    int64_t multiplications = 0;
    dio_matrix X = dio_matrix_share(left_of(run)); /* the next method needs it as it is */
    DIO_TRY(shape_result(run));
    DIO_TRY(compress_left(backend, &X, right_of(run)));
    DIO_TRY(backend->push(backend, &run->T, &X, right_of(run), &product,
                          budget < (double)DIO_MAX_DIMENSION ? (int64_t)budget : DIO_MAX_DIMENSION,
                          &multiplications));
    run->work = DIO_SCATTER_WORK * (double)multiplications;
cleanup:
    dio_matrix_release(&X);
    return info;
}

GrB_Info dio_run_push_in_place(dio_execution *run)
{
    const dio_product product = product_of(run);
    DIO_CHECK(dio_cpu_push_in_place(&run->call->C->stored, left_of(run), right_of(run), &product));
    run->written = true;
    return GrB_SUCCESS;
}

/* ---- By columns: Y is the transpose of the right factor ---- */

/* Makes a compressed row X full, and leaves Y only the columns in which X had entries. */
static GrB_Info pack_left(const dio_backend *backend, dio_matrix *X, dio_matrix *Y)
{
    const dio_list rows = dio_range(0, Y->row_count);
    const dio_list columns = {.count = X->entry_count,
                              .items = X->indices,
                              .wide = dio_needs_wide_indices(X->column_count),
                              .rising = true};
    DIO_TRACE("packed");
    DIO_CHECK(dio_step_gather(backend, Y, &rows, &columns));
    dio_matrix row = dio_row_of_values(X->type, dio_buffer_share(X->values), X->entry_count);
    row.iso = X->iso;
    dio_matrix_move(X, &row);
    return GrB_SUCCESS;
}

GrB_Info dio_run_pull(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    dio_matrix *X = left_of(run), *Y = right_of(run), *T = &run->T;
    dio_product product = product_of(run);
    DIO_CHECK(shape_result(run));
    if (run->plan->product.packs && backend->side == DIO_DEVICE)
        DIO_CHECK(pack_left(backend, X, Y));
    if (Y->entry_count == 0)
        return dio_matrix_make_empty(T);
    DIO_CHECK(dio_step_compress(backend, Y));
    DIO_CHECK(dio_step_densify(backend, X));
    if (run->plan->product.accumulates && Y->format == DIO_SPARSE) {
        dio_matrix *C = &run->call->C->stored;
        dio_matrix_release(T);
        if (backend->side == DIO_HOST)
            DIO_CHECK(dio_step_expand(backend, C));
        run->written = true;
        return backend->pull(backend, C, X, Y, &product);
    }

    if (product.mask.matrix && !dio_is_dense(&run->M) && Y->format == DIO_HYPERSPARSE) {
        product.mask = (dio_mask){0}; /* it may be too wide for a bitmap */
        run->write.masked = false;
    } else if (product.mask.matrix) {
        DIO_CHECK(dio_step_densify(backend, &run->M));
    }
    T->column_count = Y->stored_rows;
    DIO_CHECK(backend->pull(backend, T, X, Y, &product));
    const dio_list rows = dio_range(0, T->row_count), columns = dio_row_names_of(Y);
    return dio_step_scatter(backend, T, rows.count, Y->row_count, &rows, &columns);
}

/* T = (Y * X')', in which the values that one entry of Y multiplies lie side by side. */
GrB_Info dio_run_dense_pull(dio_execution *run)
{
    const bool transposed = !run->plan->transposed, by_column = run->backend->side == DIO_DEVICE;
    dio_operand *X = run->plan->transposed ? &run->record->B : &run->record->A;
    DIO_CHECK(shape_result(run));
    if (!X->transpose.type)
        DIO_CHECK(dio_step_transpose(run->backend, &X->matrix));
    DIO_CHECK(multiply_by_dense(run, right_of(run), X->transpose.type ? &X->transpose : &X->matrix,
                                (dio_function){run->call->op, transposed, transposed}, by_column));
    return by_column ? GrB_SUCCESS : dio_step_transpose(run->backend, &run->T);
}

GrB_Info dio_run_dots(dio_execution *run)
{
    const dio_product product = product_of(run);
    DIO_CHECK(shape_result(run));
    return run->backend->masked_product(run->backend, &run->T, left_of(run), right_of(run),
                                        &product);
}
