/* Assignment to a region, C(I, J) = A.
 *
 * The lists are made rising, A is masked and scattered to C's size, and the ordinary write-back
 * does the rest. Deletions are a write through a mask of the places that they clear. */
#include "access/element.h"
#include "operations/frame.h"
#include "operations/trifle.h"
#include "run/steps/indices.h"

#include <math.h>

typedef struct {
    const dio_call *call;
    dio_mask_scope scope;
    dio_value value; /* if there is no A; without bytes for an empty scalar */
    bool logged;     /* few entries for a large C: they go to its log */

    /* One attempt's state, all in C's orientation. */
    const dio_backend *backend;
    dio_list rows, columns;
    dio_list mask_rows, mask_columns; /* the part of C that the mask covers */
    dio_matrix A, M, region_mask;
} assignment;

static GrB_Info load_source(assignment *work)
{
    const dio_call *call = work->call;
    if (call->A)
        return dio_operand(&work->A, work->backend, call->A,
                           call->transpose_A != call->C->by_column);
    work->A = dio_matrix_shape(work->value.type, work->rows.count, work->columns.count);
    return work->value.bytes ? dio_matrix_make_constant(&work->A, work->value)
                             : dio_matrix_make_empty(&work->A);
}

static bool writes_whole(const assignment *work)
{
    const dio_matrix *C = &work->call->C->stored;
    return !work->logged && work->rows.count == C->row_count &&
           work->columns.count == C->column_count;
}

static GrB_Info load_mask(assignment *work)
{
    const dio_call *call = work->call;
    const dio_object *C = call->C;
    const bool valued = call->mask && !call->structural && !call->mask->stored.iso;
    if (valued && writes_whole(work) &&
        dio_reads_mask_values(&C->stored, call->complemented, call->replace))
        return dio_operand(&work->M, work->backend, call->mask,
                           C->by_column != call->transpose_mask);
    return dio_operand_mask(&work->M, work->backend, call, C->by_column);
}

/* Sorts the lists, with what they index. Of a repeated index the last counts. */
static GrB_Info sort_lists(assignment *work)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_matrix *C = &work->call->C->stored;
    dio_list rows = {0}, columns = {0};
    DIO_TRY(dio_list_sort(&work->rows, &rows, work->backend, C->row_count));
    DIO_TRY(dio_list_sort(&work->columns, &columns, work->backend, C->column_count));
    DIO_TRY(dio_step_gather(work->backend, &work->A, &rows, &columns));
    if (work->M.type && work->scope == DIO_MASK_REGION)
        DIO_TRY(dio_step_gather(work->backend, &work->M, &rows, &columns));
cleanup:
    dio_list_release(&rows);
    dio_list_release(&columns);
    return info;
}

/* Finds the part of C that the mask covers, and the part of the mask that covers the region. */
static GrB_Info place_mask(assignment *work)
{
    const dio_object *C = work->call->C;
    const bool line = work->scope == DIO_MASK_ROW || work->scope == DIO_MASK_COLUMN;
    const bool stored_row = line && (work->scope == DIO_MASK_ROW) != C->by_column;
    const bool listed_rows = work->scope == DIO_MASK_REGION || stored_row;
    const bool listed_columns = work->scope == DIO_MASK_REGION || (line && !stored_row);
    work->mask_rows = listed_rows ? work->rows : dio_range(0, C->stored.row_count);
    work->mask_columns = listed_columns ? work->columns : dio_range(0, C->stored.column_count);
    if (!work->M.type)
        return GrB_SUCCESS;

    const dio_list rows = listed_rows ? dio_range(0, work->rows.count) : work->rows;
    const dio_list columns = listed_columns ? dio_range(0, work->columns.count) : work->columns;
    work->region_mask = dio_matrix_share(&work->M);
    DIO_CHECK(dio_step_gather(work->backend, &work->region_mask, &rows, &columns));
    return dio_step_prepare_mask(work->backend, &work->region_mask, false);
}

static GrB_Info scatter(const assignment *work, dio_matrix *A, const dio_list *rows,
                        const dio_list *columns)
{
    const dio_matrix *C = &work->call->C->stored;
    return dio_step_scatter(work->backend, A, C->row_count, C->column_count, rows, columns);
}

/* Sets *places, which is zeroed, to the pattern of C(rows, columns) as far as the mask admits it.
 */
static GrB_Info admitted_places(dio_matrix *places, const assignment *work, const dio_matrix *C,
                                const dio_list *rows, const dio_list *columns, dio_mask mask)
{
    *places = dio_matrix_share(C);
    dio_step_pattern(places);
    DIO_CHECK(dio_step_gather(work->backend, places, rows, columns));
    return dio_step_restrict(work->backend, places, mask);
}

/* The work of `replace`: deletes what the mask covers and shuts out. */
static GrB_Info delete_shut_out(const assignment *work, dio_matrix *C)
{
    const dio_mask mask = dio_mask_of(&work->M, work->call->complemented);
    if (work->scope == DIO_MASK_ALL)
        return dio_step_restrict(work->backend, C, mask);
    GrB_Info info = GrB_SUCCESS;
    dio_matrix doomed = {0};
    DIO_TRY(admitted_places(&doomed, work, C, &work->mask_rows, &work->mask_columns,
                            dio_mask_opposite(mask)));
    DIO_TRY(scatter(work, &doomed, &work->mask_rows, &work->mask_columns));
    DIO_TRY(dio_step_restrict(work->backend, C, dio_mask_of(&doomed, true)));
cleanup:
    dio_matrix_release(&doomed);
    return info;
}

static GrB_Info write_region(assignment *work, dio_matrix *C)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_call *call = work->call;
    const dio_mask mask = dio_mask_of(&work->region_mask, call->complemented);
    const dio_operator second = dio_copying_operator(DIO_SECOND, C->type);
    const bool deletes = !call->accumulator && work->A.entry_count != dio_place_count(&work->A);
    dio_write how = {.accumulator = call->accumulator ? call->accumulator : &second,
                     .masked = true};
    dio_matrix places = {0};

    DIO_TRY(dio_step_restrict(work->backend, &work->A, mask));
    if (deletes) {
        const dio_matrix written = dio_matrix_pattern(&work->A);
        DIO_TRY(admitted_places(&places, work, C, &work->rows, &work->columns, mask));
        DIO_TRY(dio_step_overlay(work->backend, &places, &written));
        DIO_TRY(scatter(work, &places, &work->rows, &work->columns));
        dio_step_pattern(&places);
        how = (dio_write){.mask = dio_mask_of(&places, false), .masked = true};
    }
    DIO_TRY(scatter(work, &work->A, &work->rows, &work->columns));
    if (work->logged) {
        DIO_TRY(dio_step_compress(work->backend, &work->A));
        DIO_TRY(dio_log_entries(call->C, &work->A, call->accumulator));
    } else {
        DIO_TRY(dio_write_back(work->backend, C, &work->A, how));
    }
cleanup:
    dio_matrix_release(&places);
    return info;
}

static GrB_Info write_all(assignment *work)
{
    const dio_call *call = work->call;
    dio_matrix *C = &call->C->stored;
    if (writes_whole(work)) {
        const dio_write how = {dio_mask_of(&work->M, call->complemented), call->replace,
                               call->accumulator, false};
        return dio_write_back(work->backend, C, &work->A, how);
    }
    DIO_CHECK(place_mask(work));
    if (!call->replace || (!call->mask && !call->complemented))
        return write_region(work, C);

    GrB_Info info = GrB_SUCCESS;
    dio_matrix fresh = dio_matrix_share(C);
    DIO_TRY(delete_shut_out(work, &fresh));
    DIO_TRY(write_region(work, &fresh));
cleanup:
    return dio_step_end(C, &fresh, info);
}

static GrB_Info perform(const dio_backend *backend, void *context)
{
    GrB_Info info = GrB_SUCCESS;
    assignment *work = context;
    const dio_call *call = work->call;
    dio_object *C = call->C;
    work->backend = backend;

    DIO_TRY(dio_list_load_checked(C->by_column ? &work->columns : &work->rows, backend, &call->rows,
                                  dio_object_rows(C), "I"));
    DIO_TRY(dio_list_load_checked(C->by_column ? &work->rows : &work->columns, backend,
                                  &call->columns, dio_object_columns(C), "J"));
    DIO_TRY(load_source(work));
    DIO_TRY(load_mask(work));
    if (!work->rows.rising || !work->columns.rising) {
        DIO_TRY(sort_lists(work));
        if (work->M.type)
            DIO_TRY(dio_step_prepare_mask(backend, &work->M, false));
    }
    DIO_TRY(write_all(work));

cleanup:
    dio_list_release(&work->rows);
    dio_list_release(&work->columns);
    dio_matrix_release(&work->A);
    dio_matrix_release(&work->M);
    dio_matrix_release(&work->region_mask);
    return info != GrB_SUCCESS || work->logged ? info : dio_object_written(backend, C);
}

static GrB_Info check(const dio_call *call, dio_mask_scope scope, dio_size region)
{
    const dio_size whole = dio_size_of(call->C, false);
    const dio_size covered[] = {[DIO_MASK_ALL] = whole,
                                [DIO_MASK_REGION] = region,
                                [DIO_MASK_ROW] = {1, whole.columns},
                                [DIO_MASK_COLUMN] = {whole.rows, 1}};
    const dio_type *type = call->A ? call->A->stored.type : dio_scalar_type(&call->x);
    DIO_CHECK(dio_check_result_type(call, call->C->stored.type, type));
    if (call->A)
        DIO_CHECK(dio_check_size(dio_size_of(call->A, call->transpose_A), "the input", region,
                                 "the region assigned to"));
    return dio_check_mask(call, covered[scope], "what it covers");
}

/* Whether `count` entries are better logged than merged, which costs a pass over C. */
static bool suits_log(const assignment *work, double count, bool complete)
{
    enum { LOG_WORK = 32, CHEAP_ON_DEVICE = 1 << 20 };
    const dio_call *call = work->call;
    const dio_object *C = call->C;
    const bool deletes = call->replace || !(call->accumulator || complete);
    /* The GPU merges that many entries in less time than the new ones take to reach the log. */
    const bool cheap = dio_is_dense(&C->stored) || (C->stored.entry_count < CHEAP_ON_DEVICE &&
                                                    !dio_matrix_is_on(&C->stored, DIO_HOST));
    return !deletes && !(cheap && C->pending.count == 0) &&
           (C->stored.indices || !C->client_indices) &&
           LOG_WORK * fmax(count, 1) < (double)C->stored.entry_count + (double)C->pending.count;
}

GrB_Info dio_assign(const dio_call *call, dio_mask_scope scope)
{
    dio_object *C = call->C;
    DIO_CHECK(dio_finish_inputs(call));
    const dio_size region = {dio_indices_count(&call->rows, dio_object_rows(C)),
                             dio_indices_count(&call->columns, dio_object_columns(C))};
    DIO_CHECK(check(call, scope, region));

    assignment work = {.call = call, .scope = scope, .value = {.type = C->stored.type}};
    if (!call->A && !(call->x.object && call->x.object->stored.entry_count == 0))
        DIO_CHECK(dio_operand_value(&work.value, &call->x, C->stored.type, "x"));
    const bool all = call->rows.kind == DIO_ALL_INDICES && call->columns.kind == DIO_ALL_INDICES;
    if (work.value.bytes && all && dio_overwrite_trifle(call, work.value))
        return GrB_SUCCESS;
    const double places = (double)region.rows * (double)region.columns;
    const double given = call->A            ? (double)call->A->stored.entry_count
                         : work.value.bytes ? places
                                            : 0;
    const bool driven = call->mask && !call->complemented && !dio_is_dense(&call->mask->stored);
    const double count = driven ? fmin(given, (double)call->mask->stored.entry_count) : given;
    DIO_CHECK(dio_bound_log(C));
    work.logged = suits_log(&work, count, given == places);

    dio_job job;
    dio_job_begin(&job, call->name, perform, &work);
    dio_job_reads_indices(&job, &call->rows);
    dio_job_reads_indices(&job, &call->columns);
    if (call->A)
        dio_job_reads(&job, &call->A->stored, true);
    const bool whole = region.rows == dio_object_rows(C) && region.columns == dio_object_columns(C);
    const bool converts = given == places && !(C->allowed_formats & DIO_FULL);
    if (!whole || call->mask || call->accumulator || converts) /* or C only takes a share of A */
        job.work += count;
    if (work.logged) {
        job.host_bytes += count * (double)(sizeof(int64_t) + C->stored.type->size);
    } else {
        DIO_CHECK(dio_finish(C));
        dio_job_writes_back(&job, call);
        if (!whole) {
            dio_job_reads(&job, &C->stored, true);
            job.work += dio_is_dense(&C->stored) ? 0 : (double)C->stored.entry_count;
        }
    }
    return dio_job_run(&job);
}
