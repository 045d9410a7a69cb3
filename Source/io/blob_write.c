/* Writing a blob. Its bytes depend on the matrix alone, not on the number of threads. */
#include "io/blob.h"

#include "core/memory.h"
#include "core/options.h"
#include "io/blob_format.h"
#include "record/operations.h"

#include <lz4.h>
#include <lz4hc.h>
#include <string.h>
#include <zstd.h>

/* Twice the window of zstd's default level, so that little compression is lost at the seams. */
enum { BLOCK_BYTES = 1 << 20 };
enum { LZ4HC_LEVELS = 9, ZSTD_LEVELS = 19 };

typedef struct {
    dio_arrays arrays;
    dio_blob_header header;
    int method, level;
    const char *texts[3]; /* the names of the matrix and of its type, and the notes */
    size_t table_start, block_start, bound;
} blob_plan;

static size_t block_bound(const blob_plan *plan, size_t bytes)
{
    if (plan->method == GxB_COMPRESSION_NONE)
        return bytes;
    return plan->method == GxB_COMPRESSION_ZSTD ? ZSTD_compressBound(bytes)
                                                : (size_t)LZ4_compressBound((int)bytes);
}

/* The room that any one block of the array may need. */
static size_t slot_bytes(const blob_plan *plan, dio_array array)
{
    const int64_t bytes = plan->header.bytes[array];
    return bytes ? block_bound(plan, dio_divide_up(bytes, plan->header.blocks[array].count) + 1)
                 : 0;
}

static void choose_method(blob_plan *plan, int compression)
{
    plan->method = dio_blob_method(compression);
    const int level = compression - plan->method;
    if (plan->method == GxB_COMPRESSION_LZ4HC)
        plan->level = level >= 1 && level <= LZ4HC_LEVELS ? level : LZ4HC_LEVELS;
    else if (plan->method == GxB_COMPRESSION_ZSTD)
        plan->level = level >= 1 && level <= ZSTD_LEVELS ? level : 1;
}

/* Lays out the blob of a finished object. Reads no array. */
static blob_plan plan_blob(const dio_object *A, int compression, const char *notes)
{
    const dio_matrix *stored = &A->stored;
    const dio_type *type = stored->type;
    const dio_arrays sizes = {.shape = *stored};
    blob_plan plan = {
        .header = {.encoding = dio_blob_type_codes[type->code],
                   .version = GxB_VERSION(9, 4, 5), /* whose format this is */
                   .column_count = stored->column_count,
                   .row_count = stored->row_count,
                   .stored_rows = stored->stored_rows,
                   .entry_count = stored->entry_count,
                   .type_size = (int64_t)type->size,
                   .hyper_switch = A->hyper_switch,
                   .bitmap_switch = A->bitmap_switch,
                   .allowed_formats = A->allowed_formats,
                   .layout = 4 * (int)stored->format + 2 * stored->iso + A->by_column},
        .texts = {A->handle.name ? A->handle.name : "", type->handle.name ? type->handle.name : "",
                  notes},
        .table_start = sizeof plan.header + (type->code == DIO_USER_TYPE ? GxB_MAX_NAME_LEN : 0)};
    choose_method(&plan, compression);

    plan.block_start = plan.table_start;
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        const int64_t bytes = dio_array_bytes(&sizes, array);
        const bool plain = bytes == 0 || plan.method == GxB_COMPRESSION_NONE;
        /* SuiteSparse looks at the end of an empty array's first block, so that has one. */
        const int32_t count = plain ? dio_format_has(stored->format, array)
                                    : (int32_t)dio_divide_up(bytes, BLOCK_BYTES);
        plan.header.bytes[array] = bytes;
        plan.header.blocks[array].count = count;
        plan.header.blocks[array].compression =
            plain ? GxB_COMPRESSION_NONE : plan.method + plan.level;
        plan.block_start += count * sizeof(int64_t);
        plan.bound += count * slot_bytes(&plan, array);
    }
    plan.bound += plan.block_start + sizeof(dio_blob_seal);
    for (int k = 0; k < DIO_LENGTH(plan.texts); k++)
        plan.bound += strlen(plan.texts[k]) + 1;
    return plan;
}

/* The checksum lets a reader notice damage to the values too. */
static size_t compress_zstd(char *target, size_t room, const char *source, size_t bytes, int level)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        return 0;
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    const size_t size = ZSTD_compress2(context, target, room, source, bytes);
    ZSTD_freeCCtx(context);
    return ZSTD_isError(size) ? 0 : size;
}

/* Returns the compressed size, or 0 if the codec ran out of memory. */
static size_t compress_block(char *target, size_t room, const char *source, size_t bytes,
                             const blob_plan *plan)
{
    switch (plan->method) {
    case GxB_COMPRESSION_ZSTD:
        return compress_zstd(target, room, source, bytes, plan->level);
    case GxB_COMPRESSION_LZ4HC:
        return LZ4_compress_HC(source, target, (int)bytes, (int)room, plan->level);
    case GxB_COMPRESSION_LZ4:
        return LZ4_compress_default(source, target, (int)bytes, (int)room);
    default:
        dio_copy(target, source, bytes);
        return bytes;
    }
}

/* Compresses each block into a slot of its own from `target` on, then closes the gaps. */
static GrB_Info write_array(char *target, int64_t *ends, const blob_plan *plan, dio_array array)
{
    const char *source = dio_array_data(&plan->arrays, array);
    const int64_t bytes = plan->header.bytes[array], count = plan->header.blocks[array].count;
    const size_t slot = slot_bytes(plan, array);
    if (bytes == 0) {
        ends[0] = 0;
        return GrB_SUCCESS;
    }

#pragma omp parallel for schedule(dynamic) num_threads(count > 1 ? dio_team_for(bytes) : 1)
    for (int64_t block = 0; block < count; block++) {
        const int64_t start = dio_blob_block_start(bytes, block, count);
        const int64_t end = dio_blob_block_start(bytes, block + 1, count);
        ends[block] =
            (int64_t)compress_block(target + block * slot, slot, source + start, end - start, plan);
    }
    for (int64_t block = 0, end = 0; block < count; block++) {
        if (ends[block] == 0)
            return DIO_FAIL(GrB_OUT_OF_MEMORY, "out of memory while compressing the %s",
                            dio_array_name(array));
        memmove(target + end, target + block * slot, ends[block]);
        ends[block] = end += ends[block];
    }
    return GrB_SUCCESS;
}

static int64_t count_filled_rows(const dio_arrays *arrays)
{
    const dio_matrix *shape = &arrays->shape;
    if (dio_is_dense(shape))
        return shape->column_count > 0 ? shape->row_count : 0;
    const int64_t *offsets = dio_array_data(arrays, DIO_OFFSET_ARRAY);
    int64_t count = 0;
    for (int64_t k = 0; k < shape->stored_rows; k++)
        count += offsets[k + 1] > offsets[k];
    return count;
}

/* The absent places of a bitmap hold whatever the heap did, which must not end up in a file. */
static GrB_Info clear_absent_values(dio_arrays *arrays)
{
    const dio_matrix *shape = &arrays->shape;
    if (shape->format != DIO_BITMAP || shape->iso)
        return GrB_SUCCESS;
    DIO_CHECK(dio_buffer_write(&arrays->buffers[DIO_VALUE_ARRAY], DIO_HOST));
    const uint8_t *present = dio_array_data(arrays, DIO_PRESENCE_ARRAY);
    char *values = dio_array_data(arrays, DIO_VALUE_ARRAY);
    const int64_t places = dio_place_count(shape);
#pragma omp parallel for num_threads(dio_team_for(places))
    for (int64_t place = 0; place < places; place++)
        if (!present[place])
            memset(values + place * shape->type->size, 0, shape->type->size);
    return GrB_SUCCESS;
}

/* Fills a block of plan->bound bytes, and sets the size in the plan's header. */
static GrB_Info fill_blob(char *blob, blob_plan *plan)
{
    int64_t *ends = (int64_t *)(blob + plan->table_start);
    char *end = blob + plan->block_start;
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        const int32_t count = plan->header.blocks[array].count;
        if (count == 0)
            continue;
        DIO_CHECK(write_array(end, ends, plan, array));
        end += ends[count - 1];
        ends += count;
    }
    const char *names = end;
    for (int k = 0; k < DIO_LENGTH(plan->texts); k++)
        end = stpcpy(end, plan->texts[k]) + 1;

    const dio_type *type = plan->arrays.shape.type;
    memset(blob, 0, plan->table_start);
    if (type->code == DIO_USER_TYPE && type->c_name)
        strncpy(blob + sizeof plan->header, type->c_name, GxB_MAX_NAME_LEN - 1);
    plan->header.size = end - blob + sizeof(dio_blob_seal);
    plan->header.filled_rows = count_filled_rows(&plan->arrays);
    memcpy(blob, &plan->header, sizeof plan->header);
    const dio_blob_seal seal = dio_seal_of(blob, blob + plan->block_start, names, end);
    memcpy(end, &seal, sizeof seal);
    return GrB_SUCCESS;
}

GrB_Info dio_blob_bound(size_t *size, dio_object *A)
{
    DIO_CHECK(dio_finish(A));
    *size = plan_blob(A, GxB_COMPRESSION_DEFAULT, "").bound;
    return GrB_SUCCESS;
}

GrB_Info dio_blob_write(void **blob, size_t *size, int arena, dio_object *A, int compression,
                        const char *notes)
{
    DIO_CHECK(dio_finish(A));
    GrB_Info info = GrB_SUCCESS;
    blob_plan plan = plan_blob(A, compression, notes);
    char *bytes = NULL;

    const dio_acceptance as_stored = {(int)A->stored.format, A->by_column, .iso = true};
    DIO_TRY(dio_export_arrays(&plan.arrays, A, as_stored));
    DIO_TRY(dio_arrays_read(&plan.arrays));
    DIO_TRY(clear_absent_values(&plan.arrays));
    DIO_TRY(dio_allocated(bytes = dio_malloc_in(arena, (int64_t)plan.bound, 1)));
    DIO_TRY(fill_blob(bytes, &plan));

    void *shrunk = dio_realloc_in(arena, bytes, (int64_t)plan.bound, (int64_t)plan.header.size, 1);
    *blob = shrunk ? shrunk : bytes;
    *size = plan.header.size;
    bytes = NULL;

cleanup:
    dio_free_in(arena, bytes);
    dio_arrays_release(&plan.arrays);
    return info;
}
