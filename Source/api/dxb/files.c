/* Reading and writing files. */
#include "io/files.h"
#include "api/entry.h"
#include "api/spread.h"

static const DxB_FileOptions default_options;

GrB_Info dio_check_file_options(const char *path, const DxB_FileOptions *options)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(path, "the path"));
    DIO_CHECK(dio_allow(options->type, DIO_TYPE, "the type"));
    if ((unsigned)options->format > DxB_FILE_METIS)
        return DIO_FAIL(GrB_INVALID_VALUE, "%d is not a DxB_FileFormat", (int)options->format);
    if ((unsigned)options->header > DxB_HEADER_NO || (unsigned)options->weights > DxB_WEIGHTS_NONE)
        return DIO_FAIL(GrB_INVALID_VALUE, "the header or weights option has no such value");
    for (int k = 0; k < DIO_LENGTH(options->reserved); k++)
        if (options->reserved[k] != 0)
            return DIO_FAIL(GrB_INVALID_VALUE, "a reserved field of the options is not zero");
    return GrB_SUCCESS;
}

GrB_Info DxB_Matrix_read(GrB_Matrix *A, DxB_FileFacts *facts, const char *path,
                         const DxB_FileOptions *options)
{
    options = options ? options : &default_options;
    DIO_CHECK(dio_begin_new(A, "the matrix's handle"));
    DIO_CHECK(dio_check_file_options(path, options));
    DxB_Graph graph;
    DIO_CHECK(dio_file_read(&graph, path, options, false, NULL));
    *A = graph.A;
    if (facts)
        *facts = graph.facts;
    return GrB_SUCCESS;
}

GrB_Info DxB_Matrix_write(const char *path, GrB_Matrix A, const DxB_FileOptions *options)
{
    options = options ? options : &default_options;
    DIO_CHECK(dio_check_file_options(path, options));
    DIO_CHECK(dio_require_whole_or_spread(A, "the matrix"));
    const DxB_Graph graph = {.A = A};
    return A->spread ? dio_collectives->write(path, &graph, options, false)
                     : dio_file_write(path, &graph, options, false, NULL);
}

GrB_Info DxB_Graph_read(DxB_Graph *graph, const char *path, const DxB_FileOptions *options)
{
    options = options ? options : &default_options;
    DIO_CHECK(dio_require_pointer(graph, "the graph"));
    *graph = (DxB_Graph){0};
    DIO_CHECK(dio_check_file_options(path, options));
    return dio_file_read(graph, path, options, true, NULL);
}

GrB_Info DxB_Graph_write(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options)
{
    options = options ? options : &default_options;
    DIO_CHECK(dio_check_file_options(path, options));
    DIO_CHECK(dio_require_pointer(graph, "the graph"));
    DIO_CHECK(dio_require_whole_or_spread(graph->A, "the graph's matrix"));
    return graph->A->spread ? dio_collectives->write(path, graph, options, true)
                            : dio_file_write(path, graph, options, true, NULL);
}

GrB_Info DxB_Graph_free(DxB_Graph *graph)
{
    if (!graph)
        return GrB_SUCCESS;
    DIO_CHECK(GrB_Matrix_free(&graph->A));
    dio_graph_release(graph);
    return GrB_SUCCESS;
}
