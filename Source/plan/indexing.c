/* The methods of the operations that take lists of indices. */
#include "plan/operations.h"

#include "plan/sample.h"

/* ---- Extract ---- */

static double extract_work(const dio_record *record, const dio_plan *plan, DIO_UNUSED dio_side side)
{
    const dio_call *call = record->call;
    const dio_matrix *A = &record->A.matrix;
    const dio_size size = dio_region_of(call, dio_size_of(call->A, call->transpose_A));
    const double rows_taken = (double)(plan->transposed ? size.columns : size.rows);
    const double row_length = (double)dio_slot_count(A) / (double)dio_max(A->stored_rows, 1);
    const double read = fmin(rows_taken * row_length, 4 * (double)size.rows * (double)size.columns);
    /* A list may put the columns in any order, so each row of the result is sorted. */
    const dio_indices *columns = plan->transposed ? &call->rows : &call->columns;
    const bool sorts = !dio_is_dense(A) && A->stored_rows > 1 &&
                       (columns->array || columns->kind == DIO_VECTOR_VALUES);
    const double kept =
        (double)(plan->transposed ? size.rows : size.columns) / (double)dio_max(A->column_count, 1);
    return read * (1 + (sorts ? DIO_BUILD_WORK * fmin(kept, 1) : 0));
}

const dio_operation dio_extract_operation = {
    dio_orient_like_input, DIO_MASKED, .cut = dio_cut_extract,
    .methods = {{.work = extract_work, .run = dio_run_extract}}};

static double part_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                        DIO_UNUSED dio_side side)
{
    const dio_list *lists = record->call->details;
    const dio_matrix *A = &record->A.matrix;
    const double row_length = (double)dio_slot_count(A) / (double)dio_max(A->stored_rows, 1);
    return (double)dio_min(lists[0].count, A->stored_rows) *
           (1 + fmin(row_length, (double)lists[1].count));
}

const dio_operation dio_region_operation = {
    dio_orient_like_input, DIO_REPLACES, .methods = {{.work = part_work, .run = dio_run_region}}};

/* ---- Assign ---- */

static double region_places(const dio_call *call)
{
    const dio_size region = dio_region_of(call, dio_size_of(call->C, false));
    return (double)region.rows * (double)region.columns;
}

/* The entries of the input, which for a scalar fill the region. */
static double given_entries(const dio_call *call)
{
    if (call->A)
        return (double)call->A->stored.entry_count;
    return call->x.object && call->x.object->stored.entry_count == 0 ? 0 : region_places(call);
}

static double written_entries(const dio_call *call)
{
    const dio_matrix *M = call->mask && !call->complemented ? &call->mask->stored : NULL;
    const double given = given_entries(call);
    return M && !dio_is_dense(M) && (double)M->entry_count < given ? (double)M->entry_count : given;
}

static bool lists_all(const dio_indices *indices, int64_t dimension)
{
    return indices->kind == DIO_ALL_INDICES ||
           (indices->kind == DIO_RANGED_INDICES && indices->start == 0 && indices->step == 1 &&
            indices->count == dimension);
}

bool dio_assigns_whole(const dio_call *call)
{
    return lists_all(&call->rows, dio_object_rows(call->C)) &&
           lists_all(&call->columns, dio_object_columns(call->C));
}

static void survey_assignment(dio_plan *plan, const dio_record *record)
{
    const dio_call *call = record->call;
    plan->transposed = call->C->by_column;
    plan->keeps_output = !dio_assigns_whole(call);
}

static double whole_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                         DIO_UNUSED dio_side side)
{
    const dio_call *call = record->call;
    if (!dio_assigns_whole(call))
        return DIO_UNSUITED;
    const bool only_shares =
        !call->mask && !call->accumulator && (call->C->allowed_formats & DIO_FULL);
    return only_shares ? 0 : written_entries(call);
}

static double region_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                          DIO_UNUSED dio_side side)
{
    return dio_assigns_whole(record->call) ? DIO_UNSUITED : written_entries(record->call);
}

const dio_operation dio_assign_operation = {
    survey_assignment, DIO_ASSIGNED, .cut = dio_cut_assign, .fuses = true,
    .methods = {{"whole", whole_work, .run = dio_run_assign_whole},
                {"region", region_work, .run = dio_run_assign_region}}};

/* ---- Build ---- */

static void survey_build(dio_plan *plan, const dio_record *record)
{
    const dio_call *call = record->call;
    plan->transposed = call->C->by_column;
    if (record->x.bytes)
        plan->host_bytes = (double)dio_indices_count(&call->rows, 0) * (double)record->x.type->size;
}

/* A tuple's work is from 63 million of them, which took 16 cores 45 ms in order and 440 ms not. */
static double build_work(const dio_record *record, const dio_plan *plan, DIO_UNUSED dio_side side)
{
    enum { SORTED_WORK = 3, UNSORTED_WORK = 28 };
    const dio_call *call = record->call;
    const GrB_Index *rows = call->rows.array, *columns = call->columns.array;
    const int64_t count = dio_indices_count(&call->rows, 0);
    const bool sorted = rows && (plan->transposed ? dio_tuples_look_sorted(columns, rows, count)
                                                  : dio_tuples_look_sorted(rows, columns, count));
    return (sorted ? SORTED_WORK : UNSORTED_WORK) * (double)count;
}

const dio_operation dio_build_operation = {
    survey_build, DIO_REPLACES,
    .methods = {{NULL, build_work, dio_run_build, .orientation = DIO_ANY_WAY}}};

/* ---- Merging an object's log into its storage ---- */

static void survey_log(dio_plan *plan, const dio_record *record)
{
    const dio_object *C = record->call->C;
    plan->transposed = C->by_column;
    plan->keeps_output = true;
    plan->host_bytes =
        (double)C->pending.count * (double)(2 * sizeof(int64_t) + C->stored.type->size);
}

static double log_work(const dio_record *record, DIO_UNUSED const dio_plan *plan,
                       DIO_UNUSED dio_side side)
{
    return DIO_BUILD_WORK * (double)record->call->C->pending.count;
}

const dio_operation dio_merge_log_operation = {
    survey_log, DIO_ASSIGNED, .methods = {{.work = log_work, .run = dio_run_merge_log}}};
