/* The layout of a blob, in the byte order of the machine that wrote it:
 *
 *   the header
 *   for a user type, its C name in GxB_MAX_NAME_LEN bytes
 *   for each array, where each of its blocks ends, as int64_t counted from its first block
 *   for each array, its blocks
 *   since SuiteSparse 8.1, the GrB_NAME of the matrix and that of its type, each ended by a null
 *   since Dioid 0.2, a file's notes, if it has any, and the seal. SuiteSparse skips both.
 */
#ifndef DIO_IO_BLOB_FORMAT_H
#define DIO_IO_BLOB_FORMAT_H

#include "access/arrays.h"

#include <zlib.h>

typedef struct {
    uint64_t size;
    /* A type code in the low four bits. Since SuiteSparse 10, the next three groups of four tell
     * whether the indices, the row names and the offsets have 32 bits. */
    uint32_t encoding;
    int32_t version;
    int64_t column_count, row_count, stored_rows, filled_rows, entry_count; /* as stored */
    int64_t type_size;
    int64_t bytes[DIO_ARRAY_COUNT]; /* uncompressed */
    float hyper_switch, bitmap_switch;
    int32_t allowed_formats; /* in the low four bits */
    int32_t layout;          /* 4 * format + 2 * iso + by_column */
    struct {
        int32_t count, compression;
    } blocks[DIO_ARRAY_COUNT];
} dio_blob_header;

_Static_assert(sizeof(dio_blob_header) == 160, "the header is copied as it lies in memory");

#define DIO_SEAL_MARK "DioidCRC"

/* zstd has a checksum in each block. This one covers all the other bytes. */
typedef struct {
    char mark[8];
    uint32_t checksum;
} dio_blob_seal;

/* The seal for a blob that has its blocks between the first two places, and ends at the third. */
static inline dio_blob_seal dio_seal_of(const char *blob, const char *blocks, const char *names,
                                        const char *seal)
{
    const uLong head = crc32_z(0, (const Bytef *)blob, blocks - blob);
    return (dio_blob_seal){DIO_SEAL_MARK, crc32_z(head, (const Bytef *)names, seal - names)};
}

/* By dio_type_code. */
static const uint8_t dio_blob_type_codes[] = {
    [DIO_BOOL] = 1,  [DIO_INT8] = 2,   [DIO_UINT8] = 3, [DIO_INT16] = 4,      [DIO_UINT16] = 5,
    [DIO_INT32] = 6, [DIO_UINT32] = 7, [DIO_INT64] = 8, [DIO_UINT64] = 9,     [DIO_FP32] = 10,
    [DIO_FP64] = 11, [DIO_FC32] = 12,  [DIO_FC64] = 13, [DIO_USER_TYPE] = 14,
};

/* A value of GxB_COMPRESSION without its level. An unknown one stands for the default. */
static inline int dio_blob_method(int compression)
{
    const int method = compression / 1000 * 1000;
    if (compression < 0)
        return GxB_COMPRESSION_NONE;
    return method == GxB_COMPRESSION_LZ4 || method == GxB_COMPRESSION_LZ4HC ? method
                                                                            : GxB_COMPRESSION_ZSTD;
}

/* Where a block starts in the uncompressed array. The rounding is part of the format. */
static inline int64_t dio_blob_block_start(int64_t bytes, int64_t block, int64_t block_count)
{
    return block == block_count ? bytes
                                : (int64_t)((double)block * (double)bytes / (double)block_count);
}

#endif
