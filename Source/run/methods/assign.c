/* Assignment, C(I, J) = A.
 *
 * For a region the lists are made rising, and A is masked and scattered to C's size. The ordinary
 * write-back does the rest: deletions are a write through a mask of the places that they clear. */
#include "run/methods/methods.h"

#include "run/steps/indices.h"

/* All in C's orientation. */
typedef struct {
    dio_execution *run;
    const dio_matrix *C;
    dio_list rows, columns;
    dio_list mask_rows, mask_columns; /* the part of C that the mask covers */
    dio_matrix region_mask;           /* the part of the mask that covers the region */
} region;

static GrB_Info load_input(dio_execution *run, int64_t row_count, int64_t column_count)
{
    const dio_value value = run->record->x;
    if (run->call->A) {
        dio_matrix_move(&run->T, run->A);
        return GrB_SUCCESS;
    }
    run->T = dio_matrix_shape(value.type, row_count, column_count);
    return value.bytes ? dio_matrix_make_constant(&run->T, value) : dio_matrix_make_empty(&run->T);
}

GrB_Info dio_run_assign_whole(dio_execution *run)
{
    const dio_matrix *C = &run->call->C->stored;
    return load_input(run, C->row_count, C->column_count);
}

/* Sorts the lists, with what they index. Of a repeated index the last counts. */
static GrB_Info sort_lists(region *part)
{
    GrB_Info info = GrB_SUCCESS;
    dio_execution *run = part->run;
    dio_list rows = {0}, columns = {0};
    DIO_TRY(dio_list_sort(&part->rows, &rows, run->backend, part->C->row_count));
    DIO_TRY(dio_list_sort(&part->columns, &columns, run->backend, part->C->column_count));
    DIO_TRY(dio_step_gather(run->backend, &run->T, &rows, &columns));
    if (run->M.type && run->call->scope == DIO_MASK_REGION) {
        DIO_TRY(dio_step_gather(run->backend, &run->M, &rows, &columns));
        DIO_TRY(dio_step_prepare_mask(run->backend, &run->M));
    }
    run->write.mask = dio_mask_of(&run->M, run->call->complemented);
    run->write.kept = run->call->replace ? run->write.mask : (dio_mask){0};
cleanup:
    dio_list_release(&rows);
    dio_list_release(&columns);
    return info;
}

static GrB_Info place_mask(region *part)
{
    const dio_execution *run = part->run;
    const dio_mask_scope scope = run->call->scope;
    const bool line = scope == DIO_MASK_ROW || scope == DIO_MASK_COLUMN;
    const bool stored_row = line && (scope == DIO_MASK_ROW) != run->plan->transposed;
    const bool listed_rows = scope == DIO_MASK_REGION || stored_row;
    const bool listed_columns = scope == DIO_MASK_REGION || (line && !stored_row);
    part->mask_rows = listed_rows ? part->rows : dio_range(0, part->C->row_count);
    part->mask_columns = listed_columns ? part->columns : dio_range(0, part->C->column_count);
    if (!run->M.type)
        return GrB_SUCCESS;

    const dio_list rows = listed_rows ? dio_range(0, part->rows.count) : part->rows;
    const dio_list columns = listed_columns ? dio_range(0, part->columns.count) : part->columns;
    part->region_mask = dio_matrix_share(&run->M);
    DIO_CHECK(dio_step_gather(run->backend, &part->region_mask, &rows, &columns));
    return dio_step_prepare_mask(run->backend, &part->region_mask);
}

static GrB_Info scatter(const region *part, dio_matrix *A, const dio_list *rows,
                        const dio_list *columns)
{
    return dio_step_scatter(part->run->backend, A, part->C->row_count, part->C->column_count, rows,
                            columns);
}

/* Sets *places, which is zeroed, to the pattern of C(rows, columns) that the mask admits. */
static GrB_Info admitted_places(dio_matrix *places, const region *part, const dio_list *rows,
                                const dio_list *columns, dio_mask mask)
{
    *places = dio_matrix_share(part->C);
    dio_step_pattern(places);
    DIO_CHECK(dio_step_gather(part->run->backend, places, rows, columns));
    return dio_step_restrict(part->run->backend, places, mask);
}

/* The work of `replace`: what the mask covers and shuts out is not kept. */
static GrB_Info find_kept(const region *part)
{
    dio_execution *run = part->run;
    if (run->call->scope == DIO_MASK_ALL) {
        run->kept = dio_matrix_share(&run->M);
        run->write.kept = dio_mask_of(&run->kept, run->call->complemented);
        return GrB_SUCCESS;
    }
    DIO_CHECK(admitted_places(&run->kept, part, &part->mask_rows, &part->mask_columns,
                              dio_mask_opposite(run->write.mask)));
    DIO_CHECK(scatter(part, &run->kept, &part->mask_rows, &part->mask_columns));
    run->write.kept = dio_mask_of(&run->kept, true);
    return GrB_SUCCESS;
}

/* Gives T the size of C, and the write a mask of the places that change if some are cleared. */
static GrB_Info place_input(const region *part)
{
    dio_execution *run = part->run;
    const dio_mask mask = dio_mask_of(&part->region_mask, run->call->complemented);
    const bool deletes = !run->call->accumulator && run->T.entry_count != dio_place_count(&run->T);
    dio_matrix_release(&run->M);
    DIO_CHECK(dio_step_restrict(run->backend, &run->T, mask));
    if (deletes) {
        const dio_matrix written = dio_matrix_pattern(&run->T);
        DIO_CHECK(admitted_places(&run->M, part, &part->rows, &part->columns, mask));
        DIO_CHECK(dio_step_overlay(run->backend, &run->M, &written));
        DIO_CHECK(scatter(part, &run->M, &part->rows, &part->columns));
        dio_step_pattern(&run->M);
    }
    run->write.mask = dio_mask_of(&run->M, false);
    run->write.overlays = !deletes;
    run->write.masked = true;
    return scatter(part, &run->T, &part->rows, &part->columns);
}

GrB_Info dio_run_assign_region(dio_execution *run)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_call *call = run->call;
    const bool by_column = run->plan->transposed;
    region part = {run, .C = &call->C->stored};

    DIO_TRY(dio_list_load_checked(by_column ? &part.columns : &part.rows, run->backend, &call->rows,
                                  dio_object_rows(call->C), "I"));
    DIO_TRY(dio_list_load_checked(by_column ? &part.rows : &part.columns, run->backend,
                                  &call->columns, dio_object_columns(call->C), "J"));
    DIO_TRY(load_input(run, part.rows.count, part.columns.count));
    if (!part.rows.rising || !part.columns.rising)
        DIO_TRY(sort_lists(&part));
    if (part.rows.count == part.C->row_count && part.columns.count == part.C->column_count)
        goto cleanup; /* the lists name every place */
    DIO_TRY(place_mask(&part));
    if (!dio_admits_all(run->write.kept))
        DIO_TRY(find_kept(&part));
    DIO_TRY(place_input(&part));

cleanup:
    dio_list_release(&part.rows);
    dio_list_release(&part.columns);
    dio_matrix_release(&part.region_mask);
    return info;
}
