/* Submitting a call with a part in the place of a large object, or split in two. */
#include "record/parts.h"

#include "core/lock.h"
#include "plan/operations.h"
#include "record/operations.h"
#include "run/steps/arrays.h"

static dio_object part_like(const dio_object *A, const dio_type *type)
{
    dio_object part = dio_temporary_like(A, type);
    part.is_part = true;
    return part;
}

/* A finished object with a share of `stored`, which has A's size and orientation. */
static dio_object stand_in(const dio_object *A, const dio_matrix *stored)
{
    dio_object whole = part_like(A, stored->type);
    whole.stored = dio_matrix_share(stored);
    whole.read_only = A->read_only;
    return whole;
}

/* ---- Where the part lies ---- */

/* A compressed pattern, as an object. */
static GrB_Info load_guide(dio_object *pattern, dio_object *guide)
{
    DIO_CHECK(dio_finish(guide));
    const dio_matrix places = dio_matrix_pattern(&guide->stored);
    *pattern = stand_in(guide, &places);
    return dio_step_compress(&dio_cpu_backend, &pattern->stored);
}

/* The places of the cut, with A's size. It is turned by its orientation, which costs nothing. */
static GrB_Info load_places(dio_object *places, const dio_cut *cut)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object more = {0};
    DIO_TRY(load_guide(places, cut->places[0].object));
    places->by_column ^= cut->places[0].transposed;
    if (cut->places[1].object) {
        DIO_TRY(load_guide(&more, cut->places[1].object));
        if ((more.by_column != cut->places[1].transposed) != places->by_column)
            DIO_TRY(dio_step_transpose(&dio_cpu_backend, &more.stored));
        DIO_TRY(dio_step_overlay(&dio_cpu_backend, &places->stored, &more.stored));
    }
cleanup:
    dio_object_release(&more);
    return info;
}

/* Adds to an array of indices the rows in which the guide has entries. */
static GrB_Info append_rows(dio_matrix *indices, dio_guide guide)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object rows = {0};
    DIO_TRY(load_guide(&rows, guide.object));
    DIO_TRY(dio_step_positions(&dio_cpu_backend, &rows.stored, rows.by_column == guide.transposed));
    if (indices->entry_count == 0) {
        dio_matrix_move(indices, &rows.stored);
    } else {
        DIO_TRY(dio_step_cast(&dio_cpu_backend, indices, &dio_types[DIO_INT64]));
        DIO_TRY(dio_step_append(&dio_cpu_backend, indices, &rows.stored));
    }
cleanup:
    dio_object_release(&rows);
    return info;
}

/* Makes a list that of its items and the guides' rows. */
static GrB_Info add_guides(dio_list *list, const dio_guide guides[2], int64_t dimension)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix indices = {0};
    if (list->count > 0) {
        indices = dio_row_of_values(&dio_types[DIO_INT64], NULL, list->count);
        DIO_TRY(dio_matrix_allocate_values(&indices, DIO_HOST));
        int64_t *items = dio_buffer_data(indices.values, DIO_HOST);
        for (int64_t k = 0; k < list->count; k++)
            items[k] = dio_list_item(list, k);
    }
    for (int k = 0; k < 2 && guides[k].object; k++)
        DIO_TRY(append_rows(&indices, guides[k]));
    dio_list_release(list);
    DIO_TRY(dio_list_of_array(list, &dio_cpu_backend, &indices));
    DIO_TRY(dio_buffer_read(list->items, DIO_HOST));
    DIO_TRY(dio_list_check(list, dimension, "a guide")); /* to learn whether it rises */
cleanup:
    dio_matrix_release(&indices);
    return info;
}

/* Sets *list, which is zeroed, to a rising list on the host. */
static GrB_Info load_lines(dio_list *list, const dio_lines *lines, int64_t dimension)
{
    if (lines->list ? lines->list->kind == DIO_ALL_INDICES : !lines->guides[0].object) {
        *list = dio_range(0, dimension);
        return GrB_SUCCESS;
    }
    if (lines->list)
        DIO_CHECK(
            dio_list_load_checked(list, &dio_cpu_backend, lines->list, dimension, lines->role));
    if (lines->guides[0].object)
        DIO_CHECK(add_guides(list, lines->guides, dimension));
    dio_list picks = {0};
    const GrB_Info info =
        list->count > 0 ? dio_list_sort(list, &picks, &dio_cpu_backend, dimension) : GrB_SUCCESS;
    dio_list_release(&picks);
    return info;
}

/* ---- Making it ---- */

typedef struct {
    dio_object places; /* zeroed for a region */
    dio_list lists[2]; /* the region's rows and columns, as the object is stored */
} extent;

static GrB_Info copy_records(dio_pending *records, dio_object *A, const extent *where)
{
    dio_pending *log = &A->pending;
    const size_t size = A->stored.type->size;
    DIO_CHECK(dio_pending_index(log, size));
    if (!where->places.stored.type)
        return where->lists[0].count > 0 && where->lists[1].count > 0
                   ? dio_pending_copy_region(records, log, &A->stored, where->lists,
                                             where->lists + 1)
                   : GrB_SUCCESS;
    dio_view places;
    DIO_CHECK(dio_view_read(&places, &where->places.stored, DIO_HOST));
    return dio_pending_copy_places(records, log, size, &places,
                                   where->places.by_column != A->by_column);
}

/* Merging a removal takes several kernels, where building a few entries anew takes one. */
static bool is_better_rebuilt(const dio_matrix *part, const dio_pending *records)
{
    return records->removes && part->stored_rows <= DIO_CUT_OVERHEAD && !dio_is_dense(part) &&
           part->entry_count + records->count <= DIO_CUT_OVERHEAD &&
           dio_matrix_is_on(part, DIO_HOST);
}

/* Cuts the storage by a call, which runs on whichever side has it. The records of the log that lie
 * there become the part's own log. */
static GrB_Info make_part(dio_object *part, dio_object *A, const dio_cut *cut)
{
    GrB_Info info = GrB_SUCCESS;
    extent where = {0};
    dio_object whole = {0};
    dio_pending records = {0};
    const dio_size size = dio_size_of(A, false);
    if (cut->places[0].object) {
        DIO_TRY(load_places(&where.places, cut));
    } else {
        DIO_TRY(load_lines(&where.lists[A->by_column], &cut->rows, size.rows));
        DIO_TRY(load_lines(&where.lists[!A->by_column], &cut->columns, size.columns));
    }

    dio_lock(&A->lock);
    whole = stand_in(A, &A->stored);
    if (A->pending.count > 0) {
        info = copy_records(&records, A, &where);
        const int64_t touched =
            cut->places[0].object ? where.places.stored.entry_count : records.count;
        A->pending.regret += (float)(dio_touch_work * (double)(DIO_CUT_OVERHEAD + touched));
    }
    dio_unlock(&A->lock);
    DIO_TRY(info);

    if (cut->for_log && records.count == 0) {
        dio_matrix_move(&part->stored, &whole.stored);
        goto cleanup;
    }
    dio_call call = {"part", part, .A = &whole, .details = where.lists};
    if (cut->places[0].object) {
        call.mask = &where.places;
        call.structural = call.replace = true;
    }
    DIO_TRY(dio_matrix_make_empty(&part->stored));
    DIO_TRY(dio_submit(&call, call.mask ? &dio_copy_operation : &dio_region_operation));
    if (is_better_rebuilt(&part->stored, &records)) {
        const dio_view view = dio_view_of(&part->stored, DIO_HOST);
        DIO_TRY(dio_pending_absorb(&records, &view));
        DIO_TRY(dio_step_clear(&part->stored, view.type, view.row_count, view.column_count));
    }
    dio_pending_release(&part->pending);
    part->pending = records;
    records = (dio_pending){0};
    DIO_TRY(dio_finish(part));

cleanup:
    dio_pending_release(&records);
    dio_object_release(&whole);
    dio_object_release(&where.places);
    dio_list_release(&where.lists[0]);
    dio_list_release(&where.lists[1]);
    return info;
}

/* ---- Submitting ---- */

static GrB_Info submit_on_part_of_output(dio_call call, const dio_operation *operation,
                                         const dio_cut *cut)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *C = call.C, part = part_like(C, C->stored.type);
    dio_matrix before = {0};
    DIO_TRY(dio_bound_log(C));
    DIO_TRY(cut->unread ? dio_matrix_make_empty(&part.stored) : make_part(&part, C, cut));
    before = dio_matrix_share(&part.stored);
    call.C = &part;
    DIO_TRY(dio_submit(&call, operation));
    DIO_TRY(dio_write_changes(C, &before, &part.stored));
cleanup:
    dio_matrix_release(&before);
    dio_object_release(&part);
    return info;
}

static GrB_Info submit_split(const dio_call *call, const dio_operation *operation,
                             const dio_cut *cut)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object T = part_like(call->C, cut->type);
    dio_call first = *call;
    dio_call second = {call->name, call->C, .accumulator = call->accumulator, .A = &T};
    first.C = &T;
    first.accumulator = NULL;
    first.replace = false;
    if (!cut->masks_first) {
        first.mask = NULL;
        first.complemented = false;
        second.mask = call->mask;
        second.transpose_mask = call->transpose_mask != call->transpose_C;
        second.structural = call->structural;
        second.complemented = call->complemented;
        second.replace = call->replace;
    }
    DIO_TRY(dio_matrix_make_empty(&T.stored));
    DIO_TRY(dio_submit(&first, operation));
    DIO_TRY(dio_submit(&second, &dio_copy_operation));
cleanup:
    dio_object_release(&T);
    return info;
}

GrB_Info dio_submit_cut(const dio_call *call, const dio_operation *operation, const dio_cut *cut)
{
    if (cut->action == DIO_SPLIT)
        return submit_split(call, operation, cut);
    if (cut->action == DIO_CUT_C)
        return submit_on_part_of_output(*call, operation, cut);

    dio_call smaller = *call;
    dio_object **input = cut->action == DIO_CUT_A   ? &smaller.A
                         : cut->action == DIO_CUT_B ? &smaller.B
                                                    : &smaller.mask;
    dio_object part = part_like(*input, (*input)->stored.type);
    GrB_Info info = make_part(&part, *input, cut);
    *input = &part;
    if (info == GrB_SUCCESS)
        info = dio_submit(&smaller, operation);
    dio_object_release(&part);
    return info;
}
