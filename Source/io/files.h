/* Matrices to and from files: DxB_Matrix_read and DxB_Matrix_write, once their arguments are
 * checked.
 */
#ifndef DIO_IO_FILES_H
#define DIO_IO_FILES_H

#include "dioid.h"
#include "matrix/object.h"

GrB_Info dio_file_read(dio_object **A, DxB_FileFacts *facts, const char *path,
                       const DxB_FileOptions *options);
GrB_Info dio_file_write(const char *path, dio_object *A, const DxB_FileOptions *options);

/* The format that a name's ending tells, before any ".gz", or DxB_FILE_AUTO. */
DxB_FileFormat dio_format_of_name(const char *path);

#endif
