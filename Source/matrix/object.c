/* The life of a client's matrix, and the format that its settings choose. */
#include "matrix/object.h"

#include "core/memory.h"
#include "core/options.h"

float dio_default_bitmap_switch(int64_t row_count, int64_t column_count)
{
    const int bits = dio_bits_below(dio_min(row_count, column_count));
    return dio_options.bitmap_switch[dio_min(bits, DIO_BITMAP_SWITCH_COUNT - 1)];
}

static GrB_Info create(dio_object **object, const dio_type *type, int64_t row_count,
                       int64_t column_count, bool by_column)
{
    DIO_CHECK(dio_allocated(*object = dio_handle_allocate(sizeof **object)));
    by_column = column_count == 1 || (row_count != 1 && by_column);
    **object = (dio_object){.handle = dio_handle_of(DIO_OBJECT),
                            .data_arena = dio_current_arenas().data,
                            .stored = by_column ? dio_matrix_shape(type, column_count, row_count)
                                                : dio_matrix_shape(type, row_count, column_count),
                            .by_column = by_column,
                            .allowed_formats = DIO_ANY_FORMAT,
                            .hyper_switch = dio_options.hyper_switch,
                            .bitmap_switch = dio_default_bitmap_switch(row_count, column_count),
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    return dio_end_new(object, dio_matrix_make_empty(&(*object)->stored));
}

GrB_Info dio_object_new(dio_object **object, const dio_type *type, int64_t row_count,
                        int64_t column_count)
{
    return create(object, type, row_count, column_count, dio_options.by_column);
}

GrB_Info dio_object_new_like(dio_object **object, const dio_object *model, int64_t row_count,
                             int64_t column_count)
{
    DIO_CHECK(create(object, model->stored.type, row_count, column_count, model->by_column));
    (*object)->allowed_formats = model->allowed_formats;
    (*object)->hyper_switch = model->hyper_switch;
    return GrB_SUCCESS;
}

GrB_Info dio_object_new_twin(dio_object **object, const dio_object *model)
{
    DIO_CHECK(dio_allocated(*object = dio_handle_allocate(sizeof **object)));
    **object = (dio_object){.handle = dio_handle_of(DIO_OBJECT),
                            .data_arena = dio_current_arenas().data,
                            .stored = dio_matrix_share(&model->stored),
                            .by_column = model->by_column,
                            .allowed_formats = model->allowed_formats,
                            .hyper_switch = model->hyper_switch,
                            .bitmap_switch = model->bitmap_switch,
                            .no_hyper_hash = model->no_hyper_hash,
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    memcpy((*object)->integer_hints, model->integer_hints, sizeof model->integer_hints);
    return GrB_SUCCESS;
}

dio_object dio_temporary_like(const dio_object *model, const dio_type *type)
{
    return (dio_object){
        .stored = dio_matrix_shape(type, model->stored.row_count, model->stored.column_count),
        .by_column = model->by_column,
        .allowed_formats = DIO_HYPERSPARSE | DIO_SPARSE,
        .hyper_switch = 0.0625F,
        .lock = PTHREAD_MUTEX_INITIALIZER};
}

void dio_object_release(dio_object *object)
{
    dio_object_replace(object, &(dio_matrix){0}, false);
}

void dio_object_free(dio_object *object)
{
    if (!object)
        return;
    if (object->spread)
        dio_object_free(object->spread->block);
    dio_free(object->spread);
    dio_object_release(object);
    dio_handle_free(&object->handle);
}

GrB_Info dio_end_new(dio_object **object, GrB_Info info)
{
    if (info != GrB_SUCCESS) {
        dio_object_free(*object);
        *object = NULL;
    }
    return info;
}

void dio_object_touch(dio_object *object)
{
    dio_forget_transpose(object);
    dio_buffer_release(object->client_indices);
    dio_buffer_release(object->former_indices);
    object->client_indices = object->former_indices = NULL;
    object->jumbled = false;
    atomic_store_explicit(&object->iterated, false, memory_order_relaxed);
}

void dio_object_replace(dio_object *object, dio_matrix *T, bool by_column)
{
    dio_matrix_move(&object->stored, T);
    object->by_column = by_column;
    object->read_only = false;
    dio_object_touch(object);
    dio_pending_release(&object->pending);
    if (object->tally)
        dio_tally_release(atomic_exchange(&object->tally, NULL));
}

dio_format dio_nearest_format(const dio_matrix *A, int formats)
{
    static const dio_format from_dense[] = {DIO_FULL, DIO_BITMAP, DIO_SPARSE, DIO_HYPERSPARSE};
    static const dio_format from_compressed[] = {DIO_SPARSE, DIO_HYPERSPARSE, DIO_FULL, DIO_BITMAP};
    if (A->entry_count != dio_place_count(A))
        formats &= ~DIO_FULL;
    if (formats & A->format)
        return A->format;
    const dio_format *order = dio_is_dense(A) ? from_dense : from_compressed;
    for (int k = 0; k < DIO_LENGTH(from_dense); k++)
        if (formats & order[k])
            return order[k];
    return 0;
}

/* Each switch has a gap of a factor two, so that a matrix near it does not convert on every call.
 */
static bool wants_bitmap(const dio_object *object, const dio_matrix *A)
{
    const double places = (double)A->row_count * (double)A->column_count;
    const double threshold = object->bitmap_switch / (dio_is_dense(A) ? 2 : 1);
    return (double)A->entry_count > threshold * places && places < (double)DIO_MAX_DIMENSION;
}

static bool wants_hypersparse(const dio_object *object, const dio_matrix *A, int64_t filled_rows)
{
    const double threshold = object->hyper_switch * (A->format == DIO_HYPERSPARSE ? 2 : 1);
    return (double)filled_rows <= threshold * (double)A->row_count;
}

dio_format dio_chosen_format(const dio_object *object, const dio_matrix *A, int64_t filled_rows)
{
    int allowed = object->allowed_formats & DIO_ANY_FORMAT;
    if (!allowed)
        allowed = DIO_ANY_FORMAT;
    if (A->row_count <= 1 && allowed & DIO_HYPERSPARSE)
        allowed = (allowed & ~DIO_HYPERSPARSE) | DIO_SPARSE;
    const int compressed = allowed & (DIO_HYPERSPARSE | DIO_SPARSE);

    const bool complete = A->entry_count > 0 && A->entry_count == dio_place_count(A);
    if (complete && allowed & DIO_FULL)
        return DIO_FULL;
    if (!compressed || (allowed & DIO_BITMAP && (complete || wants_bitmap(object, A))))
        return DIO_BITMAP;
    if (compressed != (DIO_HYPERSPARSE | DIO_SPARSE))
        return (dio_format)compressed;
    if (filled_rows < 0) /* With a few rows, any entry at all settles it. */
        return A->entry_count > 0 && !wants_hypersparse(object, A, 1) ? DIO_SPARSE : 0;
    return wants_hypersparse(object, A, filled_rows) ? DIO_HYPERSPARSE : DIO_SPARSE;
}
