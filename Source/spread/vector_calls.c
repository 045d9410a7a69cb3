/* Calls that read a spread matrix, and give every rank a whole vector or a scalar. */
#include "spread/calls.h"

static dio_call on_own_block(const dio_call *call, dio_object *output)
{
    dio_call local = *call;
    local.C = output;
    local.A = dio_local(call->A);
    local.B = dio_local(call->B);
    return local;
}

/* Each rank writes its range of w from its range of the sum of every rank's *T. */
static GrB_Info write_sum_by_ranges(dio_object *w, const dio_call *call, dio_object **T)
{
    GrB_Info info = GrB_SUCCESS;
    dio_call local = *call;
    dio_object *sum = NULL;
    int64_t *bounds = NULL;
    local.C = local.mask = NULL;
    DIO_TRY(DIO_NEW(bounds, dio_job.size + 1));
    dio_cut_evenly(bounds, dio_object_rows(w));
    DIO_TRY(dio_sum_by_owner(&sum, T, bounds, call->monoid->op));
    DIO_TRY(dio_take_piece(&local.C, w, false, bounds, dio_job.rank));
    if (call->mask)
        DIO_TRY(dio_take_piece(&local.mask, call->mask, false, bounds, dio_job.rank));
    DIO_TRY(dio_write_result(local.C, &local, sum));
    DIO_TRY(dio_gather(w, local.C, bounds));

cleanup:
    dio_object_free(local.C);
    dio_object_free(local.mask);
    dio_object_free(sum);
    dio_free(bounds);
    return info;
}

/* w, a twin of the output, gets the call's result. */
static GrB_Info compute_vector(dio_object *w, const dio_call *call, dio_call_handler *operation)
{
    GrB_Info info = GrB_SUCCESS;
    const bool is_first = dio_is_spread(call->A);
    const int64_t *bounds = (is_first ? call->A : call->B)->spread->bounds;
    dio_object *u = is_first ? call->B : call->A, *T = NULL, *piece = NULL;
    dio_call local = on_own_block(call, w);

    /* If each row of the matrix gives one entry, the ranks' results lie side by side. Otherwise
     * they are added up. */
    const bool by_rows = is_first ? !call->transpose_A : call->transpose_B;
    /* The ranks share the writing and send the new output, unless that has far more entries than
     * the call reads. Otherwise they send the product, and each writes all of it. */
    int64_t read_count = INT64_MAX;
    if (u)
        DIO_CHECK(dio_count_entries(&read_count, u));
    const bool shares_writing =
        dio_reads_output(call) ? w->stored.entry_count / 2 <= read_count : by_rows;
    if (!by_rows || !shares_writing) {
        DIO_TRY(dio_new_local(&T, call->monoid->op->z_type, dio_size_of(w, false)));
        local.C = T;
        local.accumulator = NULL;
    }
    DIO_TRY(operation(&local));
    if (by_rows) {
        DIO_TRY(dio_take_piece(&piece, local.C, false, bounds, dio_job.rank));
        DIO_TRY(dio_gather(local.C, piece, bounds));
    } else {
        DIO_TRY(shares_writing ? write_sum_by_ranges(w, call, &T)
                               : dio_sum_everywhere(&T, call->monoid->op));
    }
    if (!shares_writing)
        DIO_TRY(dio_write_result(w, call, T));

cleanup:
    dio_object_free(T);
    dio_object_free(piece);
    return info;
}

GrB_Info dio_run_to_vector(const dio_call *call, dio_call_handler *operation)
{
    dio_object *w = NULL;
    if (dio_is_alone()) { /* No other rank can fail, so the output may change in place. */
        const dio_call local = on_own_block(call, call->C);
        return operation(&local);
    }
    GrB_Info info = dio_twin(&w, call->C);
    info = info == GrB_SUCCESS ? compute_vector(w, call, operation) : info;
    return dio_commit_whole(call->C, w, info);
}

/* A scalar with the sum of all ranks' entries, or with none. */
static GrB_Info find_total(dio_object **total, const dio_call *call)
{
    const dio_operator *add = call->monoid->op;
    DIO_CHECK(dio_new_local(total, add->z_type, (dio_size){1, 1}));
    DIO_CHECK(dio_reduce_to_scalar(&(dio_call){call->name, *total, .A = dio_local(call->A),
                                               .op = add, .monoid = call->monoid}));
    return dio_sum_everywhere(total, add);
}

GrB_Info dio_spread_reduce_to_scalar(const dio_call *call)
{
    GrB_Info info = GrB_SUCCESS;
    dio_call local = *call;
    local.A = local.C = NULL;
    DIO_TRY(dio_twin(&local.C, call->C));
    DIO_TRY(find_total(&local.A, call));
    DIO_TRY(dio_reduce_to_scalar(&local));

cleanup:
    dio_object_free(local.A);
    return dio_commit_whole(call->C, local.C, info);
}

GrB_Info dio_spread_reduce_to_value(void *result, const dio_type *type, const dio_call *call)
{
    GrB_Info info = GrB_SUCCESS;
    const size_t size = (type ? type : call->monoid->op->z_type)->size;
    dio_call local = *call;
    dio_room room;
    void *value = dio_room_take(&room, size);
    local.A = NULL;
    DIO_TRY(dio_allocated(value));
    memcpy(value, result, size);
    DIO_TRY(find_total(&local.A, call));
    DIO_TRY(dio_reduce_to_value(value, type, &local));

cleanup:
    info = dio_conclude(info, 0);
    if (info == GrB_SUCCESS)
        memcpy(result, value, size);
    dio_object_free(local.A);
    dio_room_release(&room, value);
    return info;
}

GrB_Info dio_spread_get(void *result, const dio_type *type, dio_object *A, GrB_Index i, GrB_Index j)
{
    GrB_Info info = GrB_SUCCESS;
    const size_t size = (type ? type : A->stored.type)->size;
    int owner = -1;
    dio_room room;
    void *value = dio_room_take(&room, size);
    DIO_TRY(dio_allocated(value));
    const GrB_Info found = dio_get_element(value, type, dio_local(A), i, j);
    DIO_TRY(found == GrB_NO_VALUE ? GrB_SUCCESS : found);
    DIO_TRY(DIO_AGREE(found == GrB_SUCCESS));
    for (int r = 0; r < dio_job.size; r++)
        owner = dio_word(r, 0) ? r : owner;
    if (owner >= 0)
        DIO_TRY(dio_broadcast(value, (int64_t)size, owner));

cleanup:
    info = dio_conclude(info, 0);
    if (info == GrB_SUCCESS && owner >= 0 && result)
        memcpy(result, value, size);
    dio_room_release(&room, value);
    return info == GrB_SUCCESS && owner < 0 ? GrB_NO_VALUE : info;
}
