/* Matrices and graphs to and from files, once the arguments of the entry points are checked. */
#ifndef DIO_IO_FILES_H
#define DIO_IO_FILES_H

#include "dioid.h"
#include "matrix/object.h"

/* The entry points' checks on these two arguments. */
GrB_Info dio_check_file_options(const char *path, const DxB_FileOptions *options);

/* Unless `is_graph`, these do the work of DxB_Matrix_read and DxB_Matrix_write, with no labels. */
GrB_Info dio_file_read(DxB_Graph *graph, const char *path, const DxB_FileOptions *options,
                       bool is_graph);
GrB_Info dio_file_write(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options,
                        bool is_graph);
void dio_graph_release(DxB_Graph *graph);

/* The format that a name's ending tells, before that of any compression, or DxB_FILE_AUTO. */
DxB_FileFormat dio_format_of_name(const char *path);

#endif
