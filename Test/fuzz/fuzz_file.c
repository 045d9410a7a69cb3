/* Any bytes, as a file. Its length picks the options, so that real files serve as seeds. */
#include "harness.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const DxB_FileOptions choices[] = {{.format = DxB_FILE_AUTO},
                                       {.type = GrB_INT8},
                                       {.format = DxB_FILE_MATRIX_MARKET, .type = GxB_FC32},
                                       {.format = DxB_FILE_CSV, .columns = "2,1,3"},
                                       {.columns = "from,to", .decimal_comma = true}};
    const int file = memfd_create("input", 0);
    char path[32];
    insist(file >= 0 && write(file, data, size) == (ssize_t)size, "the input can be written");
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    GrB_Matrix A = NULL;
    DxB_FileFacts facts;
    judge(DxB_Matrix_read(&A, &facts, path, &choices[size % (sizeof choices / sizeof *choices)]),
          &A);
    close(file);
    return 0;
}
