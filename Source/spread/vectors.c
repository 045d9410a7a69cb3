/* Making a vector whole on every rank. */
#include "spread/blocks.h"

/* What each rank tells of its piece. */
enum { COUNT, IS_ISO, ISO_BITS };

/* The shape, and the format that takes the fewest bytes. So a small frontier costs its entries. */
static GrB_Info agree_on_shape(dio_matrix *T, dio_object *piece)
{
    const dio_matrix *own = &piece->stored;
    int64_t bits = 0, first_bits = 0;
    DIO_CHECK(dio_finish(piece));
    const bool is_iso = own->iso && own->entry_count > 0 && own->type->size <= sizeof bits;
    if (is_iso) {
        const void *value = dio_iso_value(own).bytes;
        DIO_INVARIANT(value);
        memcpy(&bits, value, own->type->size);
    }
    DIO_CHECK(DIO_AGREE([COUNT] = own->entry_count, [IS_ISO] = is_iso, [ISO_BITS] = bits));

    bool all_iso = true;
    for (int r = 0; r < dio_job.size; r++) {
        first_bits = T->entry_count == 0 ? dio_word(r, ISO_BITS) : first_bits;
        all_iso &=
            dio_word(r, COUNT) == 0 || (dio_word(r, IS_ISO) && dio_word(r, ISO_BITS) == first_bits);
        T->entry_count += dio_word(r, COUNT);
    }
    all_iso &= T->entry_count > 0; /* or the type may be wider than the bits */
    const double value_size = all_iso ? 0 : (double)T->type->size;
    const double listed = (double)T->entry_count * ((double)dio_index_size(T) + value_size);
    T->format = T->entry_count == T->column_count                     ? DIO_FULL
                : listed > (double)T->column_count * (1 + value_size) ? DIO_BITMAP
                                                                      : DIO_SPARSE;
    return all_iso ? dio_matrix_make_iso(T, (dio_value){T->type, &first_bits}) : GrB_SUCCESS;
}

/* Every rank's `own` items go to their place in the whole array: by its bounds if T is dense, and
 * otherwise after those of the ranks before it. */
static void post_array(dio_buffer **whole, dio_buffer **own, size_t size, const dio_matrix *T,
                       const int64_t *bounds)
{
    int64_t own_count = 0;
    for (int64_t r = 0, first = 0, count; r < dio_job.size; r++, first += count) {
        count = dio_is_dense(T) ? bounds[r + 1] - bounds[r] : dio_word((int)r, COUNT);
        own_count = r == dio_job.rank ? count : own_count;
        dio_post((dio_message){(int)r, true, count * size, .array = whole, .offset = first * size,
                               .array_bytes = dio_slot_count(T) * size});
    }
    for (int r = 1; r <= dio_job.size; r++) /* Each rank begins with another. */
        dio_post((dio_message){(dio_job.rank + r) % dio_job.size, false, own_count * size,
                               .array = own});
}

GrB_Info dio_gather(dio_object *w, dio_object *piece, const int64_t *bounds)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *block = NULL;
    dio_matrix T = dio_matrix_shape(w->stored.type, 1, dio_object_rows(w)), own = {0};
    DIO_TRY(agree_on_shape(&T, piece));
    if (T.entry_count == 0) {
        DIO_TRY(dio_clear(w));
        goto cleanup;
    }

    if (T.format == DIO_SPARSE) { /* Its indices must be those of the whole vector. */
        DIO_TRY(dio_matrix_close_row(&T));
        DIO_TRY(dio_block_of_piece(&block, piece, bounds, T.column_count));
    }
    if (block ? block->stored.entry_count > 0 : dio_object_rows(piece) > 0)
        DIO_TRY(dio_stored_as(&own, block ? block : piece, (int)T.format, true, !T.iso));
    if (T.format == DIO_SPARSE)
        post_array(&T.indices, &own.indices, dio_index_size(&T), &T, bounds);
    if (T.format == DIO_BITMAP)
        post_array(&T.present, &own.present, 1, &T, bounds);
    if (!T.iso)
        post_array(&T.values, &own.values, T.type->size, &T, bounds);
    DIO_TRY(dio_deliver_arrays());

    const bool by_column = w->by_column;
    dio_object_replace(w, &T, true);
    DIO_TRY(dio_conform(w, by_column));

cleanup:
    dio_matrix_release(&T);
    dio_matrix_release(&own);
    dio_object_free(block);
    return info;
}

/* Each sum is made by one rank, so no rounding and no choice of ANY can differ between them. */
GrB_Info dio_sum_everywhere(dio_object **T, const dio_operator *add)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_size size = dio_size_of(*T, false);
    dio_object *piece = NULL;
    int64_t *bounds = NULL;
    if (dio_is_alone())
        return GrB_SUCCESS;
    DIO_TRY(DIO_NEW(bounds, dio_job.size + 1));
    dio_cut_evenly(bounds, size.rows);
    DIO_TRY(dio_sum_by_owner(&piece, T, bounds, add));
    DIO_TRY(dio_new_local(T, add->z_type, size));
    DIO_TRY(dio_gather(*T, piece, bounds));

cleanup:
    dio_object_free(piece);
    dio_free(bounds);
    return info;
}
