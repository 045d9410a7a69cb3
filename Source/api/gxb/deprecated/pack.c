/* GxB pack, unpack, import and export: arrays change owner, in O(1) time if the format is right. */
#include "access/arrays.h"
#include "api/create.h"
#include "api/descriptor.h"
#include "record/operations.h"

#include <string.h>

/* Where the client keeps each argument. What a form lacks stays null. */
typedef struct {
    dio_format format;
    bool by_column;
    bool implicit_offsets;         /* a sparse vector, whose offsets are 0 and *count */
    void *blocks[DIO_ARRAY_COUNT]; /* each the address of a pointer, whose type varies */
    GrB_Index *sizes[DIO_ARRAY_COUNT];
    GrB_Index *count; /* the stored rows if hypersparse, and otherwise the entries */
    bool *iso, *jumbled;
    GrB_Descriptor descriptor;
} parcel;

static GrB_Info check_parcel(const dio_descriptor **descriptor, const parcel *client,
                             const dio_object *A)
{
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the matrix or vector"));
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        if (dio_format_has(client->format, array) &&
            !(array == DIO_OFFSET_ARRAY && client->implicit_offsets) &&
            (!client->blocks[array] || !client->sizes[array]))
            return DIO_FAIL(GrB_NULL_POINTER, "the pointer to the %s or to their size is null",
                            dio_array_name(array));
    if (client->implicit_offsets || client->format & (DIO_HYPERSPARSE | DIO_BITMAP))
        DIO_CHECK(dio_require_pointer(client->count, "the pointer to the count"));
    return dio_descriptor_read(descriptor, client->descriptor);
}

static void give_block(const parcel *client, dio_array array, void *block)
{
    memcpy(client->blocks[array], (const void *)&block, sizeof block);
}

static GrB_Info adopt_blocks(dio_arrays *arrays, const parcel *client)
{
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        void *block = NULL;
        if (client->blocks[array])
            memcpy((void *)&block, client->blocks[array], sizeof block);
        if (block)
            DIO_CHECK(dio_buffer_adopt(&arrays->buffers[array], dio_current_arenas().data, block,
                                       *client->sizes[array], *client->sizes[array]));
    }
    return GrB_SUCCESS;
}

static GrB_Info pack(dio_object *A, const parcel *client)
{
    const dio_descriptor *descriptor;
    DIO_CHECK(check_parcel(&descriptor, client, A));

    GrB_Info info = GrB_SUCCESS;
    dio_arrays arrays = dio_arrays_shape(A->stored.type, dio_object_rows(A), dio_object_columns(A),
                                         client->format, client->by_column);
    arrays.shape.iso = *client->iso;
    arrays.jumbled = client->jumbled && *client->jumbled;
    if (client->format == DIO_HYPERSPARSE)
        arrays.shape.stored_rows = (int64_t)*client->count;
    if (client->format == DIO_BITMAP)
        arrays.shape.entry_count = (int64_t)*client->count;
    if (client->implicit_offsets)
        DIO_TRY(dio_buffer_from(&arrays.buffers[DIO_OFFSET_ARRAY], (GrB_Index[]){0, *client->count},
                                2, sizeof(GrB_Index)));
    DIO_TRY(adopt_blocks(&arrays, client));
    DIO_TRY(dio_import_arrays(A, &arrays, !descriptor->secure_import));

cleanup:
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        dio_buffer *buffer = arrays.buffers[array];
        if (!buffer || !client->blocks[array])
            continue;
        if (info == GrB_SUCCESS) {
            /* The rest stays as capacity, and is never copied or uploaded. */
            buffer->bytes = dio_array_bytes(&arrays, array);
            give_block(client, array, NULL);
        } else {
            dio_buffer_surrender(buffer, NULL);
            arrays.buffers[array] = NULL;
        }
    }
    dio_arrays_release(&arrays);
    return info;
}

static GrB_Info unpack(dio_object *A, const parcel *client)
{
    const dio_descriptor *descriptor;
    DIO_CHECK(check_parcel(&descriptor, client, A));
    DIO_CHECK(dio_require_writable(A));
    dio_arrays arrays;
    const dio_acceptance accepted = {(int)client->format, client->by_column,
                                     .iso = client->iso != NULL,
                                     .jumbled = client->jumbled != NULL};
    DIO_CHECK(dio_remove_arrays(&arrays, A, accepted));

    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        if (!client->blocks[array])
            continue;
        size_t capacity;
        give_block(client, array, dio_buffer_surrender(arrays.buffers[array], &capacity));
        *client->sizes[array] = capacity;
        arrays.buffers[array] = NULL;
    }
    if (client->count)
        *client->count =
            client->format == DIO_HYPERSPARSE ? arrays.shape.stored_rows : arrays.shape.entry_count;
    if (client->iso)
        *client->iso = arrays.shape.iso;
    if (client->jumbled)
        *client->jumbled = arrays.jumbled;
    dio_arrays_release(&arrays);
    return GrB_SUCCESS;
}

static GrB_Info create_and_pack(dio_object **A, GrB_Type type, GrB_Index row_count,
                                GrB_Index column_count, const parcel *client)
{
    DIO_CHECK(dio_begin_new(A, "the handle"));
    DIO_CHECK(dio_create(A, type, row_count, column_count));
    return dio_end_new(A, pack(*A, client));
}

static GrB_Info unpack_and_free(dio_object **handle, GrB_Type *type, GrB_Index *row_count,
                                GrB_Index *column_count, const parcel *client)
{
    if (!handle || !type || !row_count || !column_count)
        return DIO_FAIL(GrB_NULL_POINTER, "the handle, or the place for its type or size, is null");
    dio_object *A = *handle;
    DIO_CHECK(unpack(A, client));
    *type = (GrB_Type)A->stored.type;
    *row_count = dio_object_rows(A);
    *column_count = dio_object_columns(A);
    *handle = NULL;
    dio_object_free(A);
    return GrB_SUCCESS;
}

/* The parameters of each family, and the parcel that they make. Going in, sizes and flags are
 * values, so OUT is empty and AT is `&`. Going out they are pointers: OUT is `*` and AT is empty.
 */
#define HYPERSPARSE_PARAMETERS(OUT)                                                     \
    GrB_Index **p, GrB_Index **h, GrB_Index **i, void **x, GrB_Index OUT p_size,        \
        GrB_Index OUT h_size, GrB_Index OUT i_size, GrB_Index OUT x_size, bool OUT iso, \
        GrB_Index OUT count, bool OUT jumbled
#define HYPERSPARSE_PARCEL(AT)                                                      \
    .format = DIO_HYPERSPARSE, .blocks = {p, h, NULL, i, x},                        \
    .sizes = {AT p_size, AT h_size, NULL, AT i_size, AT x_size}, .count = AT count, \
    .jumbled = AT jumbled

#define SPARSE_PARAMETERS(OUT)                                                          \
    GrB_Index **p, GrB_Index **i, void **x, GrB_Index OUT p_size, GrB_Index OUT i_size, \
        GrB_Index OUT x_size, bool OUT iso, bool OUT jumbled
#define SPARSE_PARCEL(AT)                                  \
    .format = DIO_SPARSE, .blocks = {p, NULL, NULL, i, x}, \
    .sizes = {AT p_size, NULL, NULL, AT i_size, AT x_size}, .jumbled = AT jumbled

#define LIST_PARAMETERS(OUT)                                                           \
    GrB_Index **i, void **x, GrB_Index OUT i_size, GrB_Index OUT x_size, bool OUT iso, \
        GrB_Index OUT count, bool OUT jumbled
#define LIST_PARCEL(AT)                                                                 \
    .format = DIO_SPARSE, .implicit_offsets = true, .blocks = {NULL, NULL, NULL, i, x}, \
    .sizes = {NULL, NULL, NULL, AT i_size, AT x_size}, .count = AT count, .jumbled = AT jumbled

#define BITMAP_PARAMETERS(OUT)                                                      \
    int8_t **b, void **x, GrB_Index OUT b_size, GrB_Index OUT x_size, bool OUT iso, \
        GrB_Index OUT count
#define BITMAP_PARCEL(AT)                                     \
    .format = DIO_BITMAP, .blocks = {NULL, NULL, b, NULL, x}, \
    .sizes = {NULL, NULL, AT b_size, NULL, AT x_size}, .count = AT count

#define FULL_PARAMETERS(OUT) void **x, GrB_Index OUT x_size, bool OUT iso
#define FULL_PARCEL(AT) \
    .format = DIO_FULL, .blocks[DIO_VALUE_ARRAY] = x, .sizes[DIO_VALUE_ARRAY] = AT x_size

#define Matrix_SIZE(OUT) GrB_Index OUT row_count, GrB_Index OUT column_count
#define Matrix_COLUMNS(AT) column_count
#define Vector_SIZE(OUT) GrB_Index OUT row_count
#define Vector_COLUMNS(AT) \
    AT(GrB_Index)          \
    {                      \
        1                  \
    }

#define PARCEL(FAMILY, AT, is_by_column)                                                  \
    &(parcel)                                                                             \
    {                                                                                     \
        FAMILY##_PARCEL(AT), .by_column = is_by_column, .iso = AT iso, .descriptor = desc \
    }

#define FORMS(Class, NAME, FAMILY, by_column)                                                     \
    GrB_Info GxB_##Class##_pack_##NAME(GrB_##Class A, FAMILY##_PARAMETERS(), GrB_Descriptor desc) \
    {                                                                                             \
        return dio_report(A, __func__, pack((dio_object *)A, PARCEL(FAMILY, &, by_column)));      \
    }                                                                                             \
    GrB_Info GxB_##Class##_unpack_##NAME(GrB_##Class A, FAMILY##_PARAMETERS(*),                   \
                                         GrB_Descriptor desc)                                     \
    {                                                                                             \
        return dio_report(A, __func__, unpack((dio_object *)A, PARCEL(FAMILY, , by_column)));     \
    }                                                                                             \
    GrB_Info GxB_##Class##_import_##NAME(GrB_##Class *A, GrB_Type type, Class##_SIZE(),           \
                                         FAMILY##_PARAMETERS(), GrB_Descriptor desc)              \
    {                                                                                             \
        return dio_report(NULL, __func__,                                                         \
                          create_and_pack((dio_object **)A, type, row_count, Class##_COLUMNS(),   \
                                          PARCEL(FAMILY, &, by_column)));                         \
    }                                                                                             \
    GrB_Info GxB_##Class##_export_##NAME(GrB_##Class *A, GrB_Type *type, Class##_SIZE(*),         \
                                         FAMILY##_PARAMETERS(*), GrB_Descriptor desc)             \
    {                                                                                             \
        return dio_report(NULL, __func__,                                                         \
                          unpack_and_free((dio_object **)A, type, row_count, Class##_COLUMNS(&),  \
                                          PARCEL(FAMILY, , by_column)));                          \
    }

FORMS(Matrix, HyperCSR, HYPERSPARSE, false)
FORMS(Matrix, HyperCSC, HYPERSPARSE, true)
FORMS(Matrix, CSR, SPARSE, false)
FORMS(Matrix, CSC, SPARSE, true)
FORMS(Matrix, BitmapR, BITMAP, false)
FORMS(Matrix, BitmapC, BITMAP, true)
FORMS(Matrix, FullR, FULL, false)
FORMS(Matrix, FullC, FULL, true)
FORMS(Vector, CSC, LIST, true)
FORMS(Vector, Bitmap, BITMAP, true)
FORMS(Vector, Full, FULL, true)
