/* What Dioid adds to GraphBLAS. Every name starts with DxB_ and follows the standard's conventions:
 * outputs come first, a call that fails changes no object, and a constructor that fails sets its
 * handle to null. */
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

/* Counters cover the whole process. All but the two of device bytes only grow. */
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
    DxB_DEVICE_BYTES = 9,       /* in use now */
    DxB_DEVICE_BYTES_PEAK = 10, /* the most in use since this counter was last read */
    DxB_GENERAL_LAUNCHES = 11,  /* those of DxB_KERNEL_LAUNCHES that ran a general kernel */
    /* About one for each entry in each pass of a CPU kernel, short passes aside. */
    DxB_CPU_WORK = 12
} DxB_Counter;

GrB_Info DxB_Counter_get(int64_t *value, DxB_Counter counter);

/* ---- Files ---- */

typedef enum {
    DxB_FILE_AUTO = 0, /* by the content when reading, and by the name's ending when writing */
    DxB_FILE_MATRIX_MARKET = 1,
    DxB_FILE_EDGE_LIST = 2, /* fields between blanks, as in SNAP's files */
    DxB_FILE_CSV = 3,
    DxB_FILE_TSV = 4,
    DxB_FILE_BLOB = 5,   /* what GrB_Matrix_serialize gives */
    DxB_FILE_DIMACS = 6, /* these two can only be read */
    DxB_FILE_METIS = 7
} DxB_FileFormat;

/* Whether the first line of an edge list names its columns. */
typedef enum { DxB_HEADER_AUTO = 0, DxB_HEADER_YES = 1, DxB_HEADER_NO = 2 } DxB_FileHeader;

/* The value of an edge that a text file lists more than once. */
typedef enum {
    DxB_WEIGHTS_SUM = 0,
    DxB_WEIGHTS_LEAST = 1,
    DxB_WEIGHTS_NONE = 2 /* weights are left out, and every edge is true */
} DxB_Weights;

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
    /* Reading: gives the bytes in place of the file, whose path is then only a name. It returns how
     * many it gave, at most `size`; 0 at the end; or -1 with errno set. */
    int64_t (*read)(void *context, void *bytes, int64_t size);
    void *read_context;
    DxB_FileHeader header;
    DxB_Weights weights;
    bool undirected;     /* reading text that declares no symmetry: each edge also leads back */
    bool keep_zeros;     /* DxB_Graph_read: the zeros of a Matrix Market array are edges too */
    int64_t reserved[4]; /* must be zero */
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

/* A graph whose vertices keep the labels that a file gives them. Vertex v is row and column v of A.
 * Its label is names[v], or numbers[v], or if both are null facts.first_index + v. */
typedef struct {
    GrB_Matrix A;
    char **names;
    GrB_Index *numbers; /* rising */

    /* How the file was taken. */
    DxB_FileFacts facts;
    const char *undirected_by; /* what declares that edges lead both ways, or null */
    char columns[256];         /* the roles of an edge list's columns, in words */
    int64_t skipped_lines;     /* titles, and comments or headers among the edges */
    int64_t skipped_zeros;     /* of a Matrix Market array */
    int64_t numbers_in_names;  /* how many names, at the start, are numbers among text */
    int64_t reserved[8];
} DxB_Graph;

/* Like DxB_Matrix_read, but an edge list's ids may be any text, its vertices are those that it
 * names, and what it declares about its direction is obeyed. */
GrB_Info DxB_Graph_read(DxB_Graph *graph, const char *path, const DxB_FileOptions *options);
/* Like DxB_Matrix_write, for a file that reads back with the same vertices. Labels are kept, except
 * that 0, 1, 2 and so on become 1, 2, 3 in Matrix Market, and null ones are the format's own. */
GrB_Info DxB_Graph_write(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options);
/* Frees what DxB_Graph_read made, and zeroes the graph. */
GrB_Info DxB_Graph_free(DxB_Graph *graph);

#ifdef __cplusplus
}
#endif

#endif
