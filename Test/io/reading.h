/* What a file with a given text reads as. */
#ifndef TEST_IO_READING_H
#define TEST_IO_READING_H

#include "support/scratch.h"

/* Both take any options last, as in `.columns = "1,2"`. The file is called "in". */
#define READS_AS(text, picture, ...)                                           \
    do {                                                                       \
        GrB_Matrix read = NULL;                                                \
        OK(DxB_Matrix_read(&read, NULL, file_with("in", text),                 \
                           &(DxB_FileOptions){.reserved = {0}, __VA_ARGS__})); \
        MATRIX_IS(read, picture);                                              \
        OK(GrB_Matrix_free(&read));                                            \
    } while (0)

#define REFUSED(text, words, ...) FILE_REFUSED(file_with("in", text), words, __VA_ARGS__)

#define FILE_REFUSED(path, words, ...)                                                             \
    do {                                                                                           \
        GrB_Matrix read = NULL;                                                                    \
        FAILS_SAYING(                                                                              \
            GrB_INVALID_VALUE, words,                                                              \
            DxB_Matrix_read(&read, NULL, path, &(DxB_FileOptions){.reserved = {0}, __VA_ARGS__})); \
        cr_assert_null(read);                                                                      \
    } while (0)

#endif
