/* Any bytes, as a file. Its length picks the options, so that real files serve as seeds. */
#include "harness.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void name_of(char path[32], int file)
{
    insist(file >= 0, "a file can be made");
    snprintf(path, 32, "/proc/self/fd/%d", file);
}

/* A graph that was accepted reads back, in any format, with as many vertices and edges. */
static void check_round_trip(const DxB_Graph *G, DxB_FileFormat format)
{
    DxB_Graph again = {0};
    GrB_Index sizes[2][2] = {{0}};
    char path[32];
    const int file = memfd_create("output", 0);
    name_of(path, file);
    GrB_Info info = DxB_Graph_write(path, G, &(DxB_FileOptions){.format = format});
    if (info == GrB_SUCCESS)
        info = DxB_Graph_read(&again, path, NULL);
    insist(info == GrB_SUCCESS || info == GrB_OUT_OF_MEMORY || info == GrB_DOMAIN_MISMATCH,
           "a written graph can be read");
    for (int k = 0; k < 2 && info == GrB_SUCCESS; k++) {
        GrB_Matrix_nrows(&sizes[k][0], k ? again.A : G->A);
        GrB_Matrix_nvals(&sizes[k][1], k ? again.A : G->A);
    }
    insist(memcmp(sizes[0], sizes[1], sizeof *sizes) == 0, "it is the same graph");
    DxB_Graph_free(&again);
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const DxB_FileOptions choices[] = {{.format = DxB_FILE_AUTO},
                                       {.type = GrB_INT8, .undirected = true},
                                       {.format = DxB_FILE_MATRIX_MARKET, .type = GxB_FC32},
                                       {.format = DxB_FILE_CSV, .columns = "2,1,3"},
                                       {.columns = "from,to", .decimal_comma = true},
                                       {.format = DxB_FILE_METIS, .weights = DxB_WEIGHTS_LEAST},
                                       {.header = DxB_HEADER_YES, .weights = DxB_WEIGHTS_NONE}};
    const DxB_FileOptions *options = &choices[size % (sizeof choices / sizeof *choices)];
    const int file = memfd_create("input", 0);
    char path[32];
    name_of(path, file);
    insist(write(file, data, size) == (ssize_t)size, "the input can be written");

    GrB_Matrix A = NULL;
    DxB_FileFacts facts;
    judge(DxB_Matrix_read(&A, &facts, path, options), &A);

    DxB_Graph G = {0};
    const GrB_Info info = DxB_Graph_read(&G, path, options);
    if (info == GrB_SUCCESS && G.facts.format != DxB_FILE_BLOB)
        check_round_trip(&G, DxB_FILE_MATRIX_MARKET + size % DxB_FILE_BLOB);
    judge(info, &G.A);
    DxB_Graph_free(&G);
    close(file);
    return 0;
}
