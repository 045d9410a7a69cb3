/* Reading and writing files. */
#include "io/files.h"
#include "api/entry.h"

static const DxB_FileOptions default_options;

static GrB_Info check(const char *path, const DxB_FileOptions *options)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(path, "the path"));
    DIO_CHECK(dio_allow(options->type, DIO_TYPE, "the type"));
    if ((unsigned)options->format > DxB_FILE_BLOB)
        return DIO_FAIL(GrB_INVALID_VALUE, "%d is not a DxB_FileFormat", (int)options->format);
    for (int k = 0; k < DIO_LENGTH(options->reserved); k++)
        if (options->reserved[k] != 0)
            return DIO_FAIL(GrB_INVALID_VALUE, "a reserved field of the options is not zero");
    return GrB_SUCCESS;
}

GrB_Info DxB_Matrix_read(GrB_Matrix *A, DxB_FileFacts *facts, const char *path,
                         const DxB_FileOptions *options)
{
    options = options ? options : &default_options;
    DIO_CHECK(check(path, options));
    DIO_CHECK(dio_require_pointer(A, "the matrix's handle"));
    return dio_file_read(A, facts, path, options);
}

GrB_Info DxB_Matrix_write(const char *path, GrB_Matrix A, const DxB_FileOptions *options)
{
    options = options ? options : &default_options;
    DIO_CHECK(check(path, options));
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the matrix"));
    return dio_file_write(path, A, options);
}
