/* What Dioid adds to GraphBLAS. Every name starts with DxB_ and follows the standard's conventions:
 * outputs come first, and a call that fails leaves them as they were. */
#ifndef DIOID_H
#define DIOID_H

#include "GraphBLAS.h"
#include "dioid_toolbox.h"

#define DxB_VERSION_MAJOR 0
#define DxB_VERSION_MINOR 2
#define DxB_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif

/* The cause of the calling thread's latest failure, also of one that has no object to hold it, such
 * as GrB_init. The text stays valid until that thread's next call. */
GrB_Info DxB_error(const char **text);

/* ---- Where calls run ---- */

typedef enum {
    DxB_DEVICE_AUTO = 0, /* each call runs where it is expected to finish first */
    DxB_DEVICE_CPU = 1,
    DxB_DEVICE_GPU = 2 /* everything that can run on the GPU does, however small */
} DxB_Device;

/* Each option starts from the environment variable named beside it. */
typedef enum {
    DxB_DEVICE = 0,        /* a DxB_Device; DIOID_DEVICE=auto|cpu|gpu */
    DxB_DEVICE_MEMORY = 1, /* cap in bytes, or 0 for none; DIOID_DEVICE_MEMORY */
    DxB_REPEATABLE = 2,    /* 1 for the same floating-point bits on every run; DIOID_REPEATABLE */
    DxB_TRACE = 3          /* 1 to print a line per call; DIOID_TRACE */
} DxB_Option;

/* Asking for DxB_DEVICE_GPU with no usable GPU returns GrB_NOT_IMPLEMENTED; DxB_error says why. */
GrB_Info DxB_Option_set(DxB_Option option, int64_t value);
GrB_Info DxB_Option_get(int64_t *value, DxB_Option option);

/* Names the GPU and returns GrB_SUCCESS, or says why none is usable and returns GrB_NO_VALUE. The
 * text belongs to the library. */
GrB_Info DxB_Device_describe(const char **text);

/* Counters cover the whole process. All but the last two only grow. */
typedef enum {
    DxB_CPU_CALLS = 0,
    DxB_GPU_CALLS = 1,
    DxB_DECLINES = 2, /* calls meant for the GPU that ran on the CPU */
    DxB_BYTES_UPLOADED = 3,
    DxB_BYTES_DOWNLOADED = 4, /* arrays and elements; counts and reduced scalars are waits */
    DxB_DEVICE_WAITS = 5,
    DxB_KERNEL_LAUNCHES = 6,
    DxB_KERNEL_COMPILES = 7,
    DxB_EVICTIONS = 8,
    DxB_DEVICE_BYTES = 9,      /* in use now */
    DxB_DEVICE_BYTES_PEAK = 10 /* the most in use since this counter was last read */
} DxB_Counter;

GrB_Info DxB_Counter_get(int64_t *value, DxB_Counter counter);

/* ---- Files ---- */

typedef enum {
    DxB_FILE_AUTO = 0, /* by the content when reading, and by the name's ending when writing */
    DxB_FILE_MATRIX_MARKET = 1,
    DxB_FILE_EDGE_LIST = 2, /* fields between blanks, as in SNAP's files */
    DxB_FILE_CSV = 3,
    DxB_FILE_TSV = 4,
    DxB_FILE_BLOB = 5 /* what GrB_Matrix_serialize gives */
} DxB_FileFormat;

/* Zero is the default of every field, so name only those that differ: {.type = GrB_FP32}. */
typedef struct {
    DxB_FileFormat format;
    bool decimal_comma; /* reading an edge list: a half is 0,5 */
    GrB_Type type;      /* reading: the matrix's type, if not the file's own */
    /* Reading an edge list: the columns that hold source, target and perhaps weight, by name or
     * counted from 1, as in "from,to" or "1,2,4". */
    const char *columns;
    /* Called now and then on the calling thread, with bytes read or entries written. `total` is 0
     * where it is unknown. */
    void (*progress)(void *context, int64_t done, int64_t total);
    void *progress_context;
    int64_t reserved[8]; /* must be zero */
} DxB_FileOptions;

/* What a file told beyond its matrix. */
typedef struct {
    DxB_FileFormat format;
    bool weighted;       /* it gives values; otherwise each entry listed counts 1 */
    bool symmetric;      /* it declares that the matrix equals its transpose */
    int64_t first_index; /* its number for row and column 0 */
    int64_t repeats;     /* entries that were added to an earlier one at the same position */
    int64_t reserved[8];
} DxB_FileFacts;

/* Reads a new matrix from a file, gzipped or not, or from standard input if `path` is "-". `facts`
 * and `options` may be null. A file that cannot be read, or not with certainty, gives
 * GrB_INVALID_VALUE, and DxB_error names the file, the line and the cause. */
GrB_Info DxB_Matrix_read(GrB_Matrix *A, DxB_FileFacts *facts, const char *path,
                         const DxB_FileOptions *options);

/* Writes a file that reads back bit for bit, gzipped if `path` ends in ".gz", or to standard output
 * if it is "-". "/dev/stdout", "/dev/stderr" and "/dev/fd/N" write to those descriptors. Any other
 * file that was there is replaced only by a complete one. */
GrB_Info DxB_Matrix_write(const char *path, GrB_Matrix A, const DxB_FileOptions *options);

#ifdef __cplusplus
}
#endif

#endif
