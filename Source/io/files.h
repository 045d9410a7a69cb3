/* Matrices and graphs to and from files, once the arguments of the entry points are checked. */
#ifndef DIO_IO_FILES_H
#define DIO_IO_FILES_H

#include "dioid.h"
#include "matrix/object.h"

/* Unless `is_graph`, this does the work of DxB_Matrix_read, with no labels. `parts` is null unless
 * this is one of several processes, each of which gets some rows; see io/tuples.h. */
struct dio_parts;
GrB_Info dio_file_read(DxB_Graph *graph, const char *path, const DxB_FileOptions *options,
                       bool is_graph, const struct dio_parts *parts);
void dio_graph_release(DxB_Graph *graph);

/* The rows of a spread matrix, in blocks that each have its whole size. */
typedef struct {
    int count;
    GrB_Info (*fetch)(dio_object **block, dio_object *A, int k);
} dio_row_blocks;

/* The writer fetches all blocks in their order, so many times. */
enum { DIO_WRITING_PASSES = 2 };

/* Unless `is_graph`, this is DxB_Matrix_write. `blocks` is null unless the matrix is spread. */
GrB_Info dio_file_write(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options,
                        bool is_graph, const dio_row_blocks *blocks);

/* The format that a name's ending tells, before that of any compression, or DxB_FILE_AUTO. */
DxB_FileFormat dio_format_of_name(const char *path);

#endif
