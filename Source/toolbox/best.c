/* The best entries of each row, and where they lie. */
#include "toolbox/toolbox.h"

#include "toolbox/tuples.h"

#include <math.h>

enum { VALUES, POSITIONS, RESULTS };

typedef struct {
    dio_object *outputs[RESULTS];
    bool largest, zeros;
    int64_t k;
} choosing;

static GrB_Info run_best(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *backend = run->backend;
    const choosing *work = run->call->details;
    dio_matrix *A = run->A, results[RESULTS] = {0};
    DIO_TRY(dio_step_compress(backend, A));
    if (A->type->code == DIO_BOOL)
        DIO_TRY(dio_step_cast(backend, A, &dio_types[DIO_UINT8]));
    if (work->zeros && A->entry_count > 0)
        DIO_TRY(dio_step_convert(backend, A, DIO_SPARSE));

    results[VALUES] = dio_matrix_shape(A->type, 1, A->stored_rows);
    results[POSITIONS] = dio_matrix_shape(&dio_types[DIO_INT64], 1, A->stored_rows);
    if (A->entry_count > 0)
        DIO_TRY(backend->best(backend, &results[VALUES], &results[POSITIONS], A, work->largest,
                              work->zeros));
    const dio_list first_row = dio_range(0, 1), names = dio_row_names_of(A);
    for (dio_matrix *T = results; T < results + RESULTS; T++) {
        if (A->entry_count > 0)
            DIO_TRY(dio_step_scatter(backend, T, 1, A->row_count, &first_row, &names));
        else if (work->zeros && A->column_count > 0)
            DIO_TRY(dio_step_repeat(T, T->type, 0, A->row_count));
        else
            DIO_TRY(dio_step_clear(T, T->type, 1, A->row_count));
    }
    DIO_TRY(dio_objects_take(backend, work->outputs, (dio_matrix *[]){results, results + 1}, true));
cleanup:
    dio_matrix_release(&results[VALUES]);
    dio_matrix_release(&results[POSITIONS]);
    return info;
}

static GrB_Info run_top(dio_execution *run)
{
    const dio_backend *backend = run->backend;
    const choosing *work = run->call->details;
    dio_matrix *A = run->A, *const results[RESULTS] = {A, &run->T};
    if (A->type->code == DIO_FP32 || A->type->code == DIO_FP64) { /* NaN has no place in an order */
        const dio_function is_number = {.op = dio_built_in(DIO_VALUELE, A->type)};
        const dio_value infinity = {&dio_types[DIO_FP64], &(double){INFINITY}};
        DIO_CHECK(dio_step_select(backend, A, is_number, infinity));
    }
    DIO_CHECK(dio_step_sort(backend, A, results[POSITIONS], (dio_function){.op = run->call->op}));

    const dio_list rows = dio_range(0, A->row_count);
    const dio_list first = dio_range(0, dio_min(work->k, A->column_count));
    for (int r = 0; r < RESULTS; r++) {
        DIO_CHECK(dio_step_gather(backend, results[r], &rows, &first));
        DIO_CHECK(dio_step_scatter(backend, results[r], rows.count, work->k, &rows, &first));
    }
    return dio_objects_take(backend, work->outputs, results, false);
}

static const dio_operation best_operation = {NULL, DIO_DELIVERED,
                                             .methods = {{.run = run_best, .passes = 1}}};
static const dio_operation top_operation = {
    NULL, DIO_DELIVERED, .methods = {{.run = run_top, .passes = DIO_BUILD_WORK}}};

static GrB_Info choose(dio_call call, const dio_operation *operation, choosing work)
{
    static const char *const roles[RESULTS] = {"values", "positions"};
    const dio_type *const types[RESULTS] = {call.A->stored.type, &dio_types[DIO_INT64]};
    const dio_size size = {dio_size_of(call.A, call.transpose_A).rows, work.k};
    if (work.outputs[VALUES] == work.outputs[POSITIONS])
        return DIO_FAIL(work.outputs[VALUES] ? GrB_INVALID_VALUE : GrB_NULL_POINTER,
                        "values and positions are both %s",
                        work.outputs[VALUES] ? "one object" : "null");
    for (int r = 0; r < RESULTS; r++) {
        const dio_object *output = work.outputs[r];
        if (output) {
            DIO_CHECK(dio_check_cast(types[r], "the result", output->stored.type, roles[r]));
            DIO_CHECK(dio_check_size(dio_size_of(output, false), roles[r], size, "the result"));
        }
    }
    call.details = &work;
    return dio_submit(&call, operation);
}

GrB_Info dio_best(const dio_call *call, dio_object *P, bool largest, bool zeros)
{
    if (call->A->stored.type->code > DIO_FP64)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "the input has type %s, which has no order",
                        dio_type_name(call->A->stored.type));
    return choose(*call, &best_operation, (choosing){{call->C, P}, largest, zeros, 1});
}

GrB_Info dio_top(const dio_call *call, dio_object *P, int64_t k)
{
    DIO_CHECK(dio_check_comparison(call->op, call->A->stored.type));
    return choose(*call, &top_operation, (choosing){{call->C, P}, .k = k});
}
