/* Reading a blob that is not trusted. Nothing is allocated until every size in it has been checked
 * against the bytes that are really there. The blob need not be aligned. */
#include "io/blob.h"

#include "core/options.h"
#include "core/text.h"
#include "io/blob_format.h"

#include <inttypes.h>
#include <lz4.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

/* The most that a compressed byte can stand for: in LZ4 a byte of a match's length, and in zstd a
 * quarter of a block that repeats one byte. */
enum { LZ4_MAX_RATIO = 255, ZSTD_MAX_RATIO = ZSTD_BLOCKSIZE_MAX / 4 };

#define DAMAGED(...) DIO_FAIL(GrB_INVALID_OBJECT, "the blob is damaged: " __VA_ARGS__)

typedef struct {
    dio_blob_header header;
    dio_blob_summary summary;
    const char *ends[DIO_ARRAY_COUNT], *blocks[DIO_ARRAY_COUNT];
} parsed_blob;

typedef struct {
    int method;
    const char *source;
    int64_t source_bytes;
    int64_t start, bytes; /* in the uncompressed array */
} blob_block;

static int64_t block_end(const parsed_blob *blob, dio_array array, int64_t block)
{
    int64_t end = 0;
    if (block >= 0)
        memcpy(&end, blob->ends[array] + block * sizeof end, sizeof end);
    return end;
}

static blob_block find_block(const parsed_blob *blob, dio_array array, int64_t block)
{
    const int64_t bytes = blob->header.bytes[array], count = blob->header.blocks[array].count;
    const int64_t offset = block_end(blob, array, block - 1);
    const int64_t start = dio_blob_block_start(bytes, block, count);
    return (blob_block){dio_blob_method(blob->header.blocks[array].compression),
                        blob->blocks[array] + offset, block_end(blob, array, block) - offset, start,
                        dio_blob_block_start(bytes, block + 1, count) - start};
}

static bool can_hold_its_bytes(blob_block block)
{
    if (block.method == GxB_COMPRESSION_NONE)
        return block.bytes == block.source_bytes;
    if (block.bytes <= 0 || block.bytes > INT32_MAX || block.source_bytes > INT32_MAX)
        return false;
    if (block.method != GxB_COMPRESSION_ZSTD)
        return block.bytes <= block.source_bytes * LZ4_MAX_RATIO;
    return block.bytes <= block.source_bytes * ZSTD_MAX_RATIO &&
           ZSTD_getFrameContentSize(block.source, block.source_bytes) == (uint64_t)block.bytes;
}

/* Finds the tables and the blocks, from *next on, and leaves *next after them. */
static GrB_Info parse_arrays(parsed_blob *blob, const char **next, const char *end)
{
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        const int64_t count = blob->header.blocks[array].count, bytes = blob->header.bytes[array];
        if (count < 0 || count * (int64_t)sizeof(int64_t) > end - *next || bytes < 0 ||
            bytes > DIO_MAX_DIMENSION || (count == 0 && bytes > 0))
            return DAMAGED("the %s cannot be %" PRId64 " bytes in %" PRId64 " blocks",
                           dio_array_name(array), bytes, count);
        blob->ends[array] = *next;
        *next += count * sizeof(int64_t);
    }
    for (int array = 0; array < DIO_ARRAY_COUNT; array++) {
        const int64_t count = blob->header.blocks[array].count;
        blob->blocks[array] = *next;
        for (int64_t block = 0; block < count; block++)
            if (block_end(blob, array, block) < block_end(blob, array, block - 1) ||
                block_end(blob, array, block) > end - *next ||
                !can_hold_its_bytes(find_block(blob, array, block)))
                return DAMAGED("block %" PRId64 " of the %s has the wrong size", block,
                               dio_array_name(array));
        *next += block_end(blob, array, count - 1);
    }
    return GrB_SUCCESS;
}

static GrB_Info parse_string(const char **string, const char **next, const char *end)
{
    const char *null = memchr(*next, 0, end - *next);
    if (!null)
        return DAMAGED("a name has no end");
    *string = *next;
    *next = null + 1;
    return GrB_SUCCESS;
}

static GrB_Info parse_type(parsed_blob *blob, const char **next, const char *end)
{
    dio_blob_summary *summary = &blob->summary;
    const uint8_t *code =
        memchr(dio_blob_type_codes, (int)(blob->header.encoding & 0xf), sizeof dio_blob_type_codes);
    if (!code || (blob->header.encoding & ~0x111fU))
        return DAMAGED("its encoding, %#x, is unknown", blob->header.encoding);
    summary->type_size = blob->header.type_size;
    summary->name = summary->type_name = summary->notes = "";

    if (code == &dio_blob_type_codes[DIO_USER_TYPE]) {
        if (end - *next < GxB_MAX_NAME_LEN || !memchr(*next, 0, GxB_MAX_NAME_LEN))
            return DAMAGED("the name of its type has no end");
        summary->type_c_name = *next;
        *next += GxB_MAX_NAME_LEN;
        return GrB_SUCCESS;
    }
    summary->type = &dio_types[code - dio_blob_type_codes];
    summary->type_name = summary->type->handle.name;
    summary->type_c_name = summary->type->c_name;
    if (summary->type_size != summary->type->size)
        return DAMAGED("%s is said to take %zu bytes", summary->type_name, summary->type_size);
    return GrB_SUCCESS;
}

static GrB_Info parse_settings(parsed_blob *blob)
{
    const dio_blob_header *header = &blob->header;
    const int format = header->layout / 4, allowed = header->allowed_formats & DIO_ANY_FORMAT;
    if (format <= 0 || format > DIO_FULL || (format & (format - 1)))
        return DAMAGED("its format, %d, is unknown", format);
    if ((uint64_t)header->row_count > DIO_MAX_DIMENSION ||
        (uint64_t)header->column_count > DIO_MAX_DIMENSION)
        return DAMAGED("a dimension is above 2^60");

    dio_blob_summary *summary = &blob->summary;
    summary->format = (dio_format)format;
    summary->iso = header->layout & 2;
    summary->by_column = header->layout & 1;
    summary->allowed_formats = allowed ? allowed : DIO_ANY_FORMAT;
    summary->hyper_switch = header->hyper_switch;
    summary->bitmap_switch = header->bitmap_switch;
    return GrB_SUCCESS;
}

/* Sets *is_sealed if the blob, whose blocks end at `names`, ends in a seal. The mark or the
 * checksum tells that, whichever is left whole. */
static GrB_Info check_seal(bool *is_sealed, const parsed_blob *blob, const char *bytes,
                           const char *names, const char *end)
{
    dio_blob_seal found;
    const char *seal = end - sizeof found;
    memcpy(&found, seal, sizeof found);
    const bool is_marked = memcmp(found.mark, DIO_SEAL_MARK, sizeof found.mark) == 0;
    *is_sealed = names <= seal &&
                 found.checksum == dio_seal_of(bytes, blob->blocks[0], names, seal).checksum;
    return is_marked == *is_sealed ? GrB_SUCCESS
                                   : DAMAGED("its header does not match its checksum");
}

static GrB_Info parse(parsed_blob *blob, const char *bytes, size_t size)
{
    *blob = (parsed_blob){0};
    if (size < sizeof blob->header)
        return DAMAGED("%zu bytes are too few for a header", size);
    memcpy(&blob->header, bytes, sizeof blob->header);
    if (blob->header.size != size)
        return DAMAGED("it has %zu bytes, but its header says %" PRIu64, size, blob->header.size);

    const char *next = bytes + sizeof blob->header, *end = bytes + size;
    DIO_CHECK(parse_type(blob, &next, end));
    DIO_CHECK(parse_settings(blob));
    DIO_CHECK(parse_arrays(blob, &next, end));
    bool is_sealed;
    DIO_CHECK(check_seal(&is_sealed, blob, bytes, next, end));
    /* Older versions may count unused bytes here. */
    if (blob->header.version < (int32_t)GxB_VERSION(8, 1, 0))
        return GrB_SUCCESS;
    DIO_CHECK(parse_string(&blob->summary.name, &next, end));
    DIO_CHECK(parse_string(&blob->summary.type_name, &next, end));
    return is_sealed ? parse_string(&blob->summary.notes, &next, end) : GrB_SUCCESS;
}

static GrB_Info match_type(const dio_type **type, const dio_blob_summary *summary)
{
    const dio_type *given = *type;
    if (summary->type && (!given || given == summary->type)) {
        *type = summary->type;
        return GrB_SUCCESS;
    }
    if (!summary->type && given && given->code == DIO_USER_TYPE &&
        given->size == summary->type_size &&
        strcmp(given->c_name ? given->c_name : "", summary->type_c_name) == 0)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_DOMAIN_MISMATCH,
                    "the blob holds the type \"%s\" of %zu bytes, but the type given is %s",
                    summary->type_c_name, summary->type_size,
                    given ? dio_type_name(given) : "null");
}

/* The arrays that the header describes, as yet with no buffers. */
static GrB_Info describe_arrays(dio_arrays *arrays, const parsed_blob *blob, const dio_type *type)
{
    const dio_blob_header *header = &blob->header;
    *arrays = dio_arrays_shape(type, header->row_count, header->column_count, blob->summary.format,
                               false);
    arrays->by_column = blob->summary.by_column;
    arrays->narrow[DIO_INDEX_ARRAY] = header->encoding & 0x10;
    arrays->narrow[DIO_NAME_ARRAY] = header->encoding & 0x100;
    arrays->narrow[DIO_OFFSET_ARRAY] = header->encoding & 0x1000;

    dio_matrix *shape = &arrays->shape;
    shape->iso = blob->summary.iso;
    if (shape->format == DIO_HYPERSPARSE)
        shape->stored_rows = dio_max(0, dio_min(header->stored_rows, shape->row_count));
    if (shape->format == DIO_BITMAP)
        shape->entry_count = header->entry_count;
    /* Before SuiteSparse 7.2.1 the header does not count the entries of a compressed matrix. */
    if (!dio_is_dense(shape))
        shape->entry_count =
            header->bytes[DIO_INDEX_ARRAY] / (arrays->narrow[DIO_INDEX_ARRAY] ? 4 : 8);

    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        if (header->bytes[array] != dio_array_bytes(arrays, array))
            return DAMAGED("it has %" PRId64 " bytes for the %s, but needs %" PRId64,
                           header->bytes[array], dio_array_name(array),
                           dio_array_bytes(arrays, array));
    return GrB_SUCCESS;
}

static GrB_Info decompress(char *array, blob_block block)
{
    char *target = array + block.start;
    int64_t bytes = block.bytes;
    if (block.method == GxB_COMPRESSION_NONE) {
        memcpy(target, block.source, bytes);
    } else if (block.method == GxB_COMPRESSION_ZSTD) {
        bytes = (int64_t)ZSTD_decompress(target, block.bytes, block.source, block.source_bytes);
        if (ZSTD_getErrorCode(bytes) == ZSTD_error_memory_allocation)
            return GrB_OUT_OF_MEMORY;
    } else {
        bytes = LZ4_decompress_safe(block.source, target, (int)block.source_bytes, (int)bytes);
    }
    return bytes == block.bytes ? GrB_SUCCESS : GrB_INVALID_OBJECT;
}

static GrB_Info read_array(dio_buffer **buffer, const parsed_blob *blob, dio_array array)
{
    const int64_t bytes = blob->header.bytes[array], count = blob->header.blocks[array].count;
    DIO_CHECK(dio_buffer_new(buffer, DIO_HOST, bytes, 1));
    if (bytes == 0)
        return GrB_SUCCESS;

    char *target = dio_buffer_data(*buffer, DIO_HOST);
    int worst = GrB_SUCCESS;
#pragma omp parallel for schedule(dynamic) reduction(min      \
                                                     : worst) \
    num_threads(count > 1 ? dio_team_for(bytes) : 1)
    for (int64_t block = 0; block < count; block++)
        worst = (int)dio_min(worst, decompress(target, find_block(blob, array, block)));

    if (worst == GrB_OUT_OF_MEMORY)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "out of memory while decompressing the %s",
                        dio_array_name(array));
    return worst ? DAMAGED("the %s cannot be decompressed", dio_array_name(array)) : GrB_SUCCESS;
}

/* Whatever is wrong with the arrays is damage to the blob. */
static GrB_Info import_arrays(dio_object *A, dio_arrays *arrays)
{
    const int64_t entry_count = arrays->shape.entry_count;
    const GrB_Info info = dio_import_arrays(A, arrays, false);
    if (info == GrB_SUCCESS && arrays->shape.entry_count != entry_count)
        return DAMAGED("the offsets do not cover the indices");
    if (info == GrB_SUCCESS || info == GrB_OUT_OF_MEMORY)
        return info;
    return DAMAGED("%s", dio_error_text());
}

GrB_Info dio_blob_read(dio_object **A, const dio_type *type, const void *blob, size_t size)
{
    GrB_Info info = GrB_SUCCESS;
    parsed_blob parsed;
    const dio_blob_summary *summary = &parsed.summary;
    dio_arrays arrays = {0};
    *A = NULL;

    DIO_TRY(parse(&parsed, blob, size));
    DIO_TRY(match_type(&type, summary));
    DIO_TRY(describe_arrays(&arrays, &parsed, type));
    for (int array = 0; array < DIO_ARRAY_COUNT; array++)
        if (dio_format_has(summary->format, array))
            DIO_TRY(read_array(&arrays.buffers[array], &parsed, array));

    DIO_TRY(dio_object_new(A, type, 0, 0));
    dio_object *result = *A;
    DIO_TRY(import_arrays(result, &arrays));
    result->allowed_formats = summary->allowed_formats;
    result->hyper_switch = summary->hyper_switch;
    result->bitmap_switch = summary->bitmap_switch;
    if (summary->name[0])
        DIO_TRY(dio_string_set((char **)&result->handle.name, summary->name));

cleanup:
    dio_arrays_release(&arrays);
    return dio_end_new(A, info);
}

GrB_Info dio_blob_summarize(dio_blob_summary *summary, const void *blob, size_t size)
{
    parsed_blob parsed;
    DIO_CHECK(parse(&parsed, blob, size));
    *summary = parsed.summary;
    return GrB_SUCCESS;
}

bool dio_looks_like_blob(const void *bytes, size_t size)
{
    dio_blob_header header = {0};
    memcpy(&header, bytes, size < sizeof header ? size : sizeof header);
    /* The format dates from SuiteSparse 5.2. A text would need nulls to have such a size. */
    return header.size >= sizeof header && header.size >> 48 == 0 && header.encoding >> 16 == 0 &&
           header.version >= (int32_t)GxB_VERSION(5, 2, 0);
}
