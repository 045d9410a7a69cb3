/* Cutting objects into pieces, and sending those to other ranks as they are stored. */
#include "spread/blocks.h"

GrB_Info dio_new_local(dio_object **A, const dio_type *type, dio_size size)
{
    DIO_CHECK(dio_object_new(A, type, size.rows, size.columns));
    if (size.columns == 1)
        return GrB_SUCCESS;
    (*A)->allowed_formats = DIO_HYPERSPARSE | DIO_SPARSE;
    return (*A)->by_column ? dio_conform(*A, false) : GrB_SUCCESS;
}

static dio_indices range_of(const int64_t *bounds, int r, int64_t row_count)
{
    const int64_t first = dio_first_row(bounds, r, row_count);
    return (dio_indices){DIO_RANGED_INDICES, dio_first_row(bounds, r + 1, row_count) - first, first,
                         .step = 1};
}

GrB_Info dio_take_piece(dio_object **piece, dio_object *A, bool transposed, const int64_t *bounds,
                        int r)
{
    const dio_size size = dio_size_of(A, transposed);
    const dio_indices rows = range_of(bounds, r, size.rows);
    DIO_CHECK(dio_new_local(piece, A->stored.type, (dio_size){rows.count, size.columns}));
    if (rows.count > 0)
        DIO_CHECK(dio_extract(
            &(dio_call){"take a piece", *piece, .A = A, .transpose_A = transposed, .rows = rows}));
    return dio_finish(*piece);
}

GrB_Info dio_block_of_piece(dio_object **block, dio_object *piece, const int64_t *bounds,
                            int64_t row_count)
{
    const dio_size size = {row_count, dio_object_columns(piece)};
    DIO_CHECK(dio_new_local(block, piece->stored.type, size));
    (*block)->allowed_formats = DIO_HYPERSPARSE | DIO_SPARSE;
    DIO_CHECK(dio_finish(piece));
    if (piece->stored.entry_count > 0)
        DIO_CHECK(dio_assign(&(dio_call){"place a piece", *block, .A = piece,
                                         .rows = range_of(bounds, dio_job.rank, row_count)}));
    return dio_finish(*block);
}

/* ---- Sending ---- */

/* What a receiver must know of an object before its arrays can come. */
typedef struct {
    dio_format format; /* 0 for no object */
    bool by_column, iso;
    int64_t row_count, column_count, stored_rows, entry_count;
} label;

static label label_of(const dio_object *A)
{
    const dio_matrix *S = &A->stored;
    return (label){S->format,       A->by_column,   S->iso,        S->row_count,
                   S->column_count, S->stored_rows, S->entry_count};
}

static void post_array(int peer, bool incoming, dio_buffer **array, int64_t bytes, bool on_host)
{
    dio_post((dio_message){peer, incoming, bytes, .array = array, .array_bytes = bytes,
                           .on_host = on_host});
}

/* An iso value and the offsets of a single row belong on the host. */
static void post_arrays(int peer, bool incoming, dio_matrix *S)
{
    const int64_t slots = dio_slot_count(S), word = sizeof(int64_t);
    if (S->entry_count == 0)
        return;
    if (S->format == DIO_HYPERSPARSE)
        post_array(peer, incoming, &S->row_names, S->stored_rows * word, false);
    if (!dio_is_dense(S)) {
        post_array(peer, incoming, &S->offsets, (S->stored_rows + 1) * word, S->stored_rows == 1);
        post_array(peer, incoming, &S->indices, slots * (int64_t)dio_index_size(S), false);
    }
    if (S->format == DIO_BITMAP)
        post_array(peer, incoming, &S->present, slots, false);
    post_array(peer, incoming, &S->values, (S->iso ? 1 : slots) * (int64_t)S->type->size, S->iso);
}

static GrB_Info expect(dio_object **A, const dio_type *type, label l)
{
    DIO_CHECK(dio_new_local(A, type,
                            l.by_column ? (dio_size){l.column_count, l.row_count}
                                        : (dio_size){l.row_count, l.column_count}));
    if (l.entry_count == 0)
        return GrB_SUCCESS;
    dio_matrix S = dio_matrix_shape(type, l.row_count, l.column_count);
    S.format = l.format;
    S.iso = l.iso;
    S.stored_rows = l.stored_rows;
    S.entry_count = l.entry_count;
    dio_object_replace(*A, &S, l.by_column);
    return GrB_SUCCESS;
}

GrB_Info dio_exchange(dio_object **in, dio_object *const *out, const dio_type *type)
{
    GrB_Info info = GrB_SUCCESS;
    label *sent = NULL;
    DIO_TRY(DIO_NEW_ZEROED(sent, 2 * dio_job.size));
    label *received = sent + dio_job.size;
    for (int r = 0; r < dio_job.size; r++) {
        if (out[r] && r == dio_job.rank && !dio_job.shuns_shortcuts) {
            DIO_TRY(dio_twin(&in[r], out[r]));
        } else if (out[r]) {
            DIO_TRY(dio_finish(out[r]));
            sent[r] = label_of(out[r]);
        }
        dio_send(r, &sent[r], sizeof(label));
        dio_receive(r, &received[r], sizeof(label));
    }
    DIO_TRY(dio_deliver());

    for (int r = 0; r < dio_job.size; r++) {
        if (sent[r].format)
            post_arrays(r, false, &out[r]->stored);
        if (received[r].format) {
            DIO_TRY(expect(&in[r], type, received[r]));
            post_arrays(r, true, &in[r]->stored);
        }
    }
    DIO_TRY(dio_deliver_arrays());

cleanup:
    dio_free(sent);
    return info;
}

static void free_objects(dio_object **objects, int count)
{
    for (int k = 0; objects && k < count; k++) {
        dio_object_free(objects[k]);
        objects[k] = NULL;
    }
}

static GrB_Info new_objects(dio_object ***objects)
{
    return dio_allocated(*objects =
                             (dio_object **)dio_calloc(2 * dio_job.size, sizeof(dio_object *)));
}

GrB_Info dio_pass(dio_object **in, int from, dio_object *out, int to)
{
    dio_object **objects;
    DIO_CHECK(new_objects(&objects));
    if (to >= 0)
        objects[dio_job.size + to] = out;
    const GrB_Info info = dio_exchange(objects, objects + dio_job.size, out->stored.type);
    if (from >= 0) {
        *in = objects[from];
        objects[from] = NULL;
    }
    free_objects(objects, dio_job.size);
    dio_free((void *)objects);
    return info;
}

/* Neighbours are added in pairs, which keeps the order of the ranks. */
GrB_Info dio_sum_by_owner(dio_object **piece, dio_object **T, const int64_t *bounds,
                          const dio_operator *add)
{
    GrB_Info info = GrB_SUCCESS;
    const int size = dio_job.size;
    const dio_type *type = (*T)->stored.type;
    dio_object **in = NULL;
    DIO_TRY(new_objects(&in));
    dio_object **out = in + size;
    for (int r = 0; r < size; r++)
        DIO_TRY(dio_take_piece(&out[r], *T, false, bounds, r));
    free_objects(T, 1);
    DIO_TRY(dio_exchange(in, out, type));
    free_objects(out, size);

    for (int step = 1; step < size; step *= 2)
        for (int r = 0; r + step < size; r += 2 * step) {
            DIO_TRY(dio_copy_matrix(
                &(dio_call){"add pieces", in[r], .accumulator = add, .A = in[r + step]}));
            DIO_TRY(dio_finish(in[r]));
            free_objects(&in[r + step], 1);
        }
    *piece = in[0];
    in[0] = NULL;

cleanup:
    free_objects(in, 2 * size);
    dio_free((void *)in);
    return info;
}
