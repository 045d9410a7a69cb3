/* The subcommands that write a matrix. */
#include "bench/generate.h"
#include "report.h"

#include <string.h>

static void save(GrB_Matrix A, const settings *asked)
{
    GrB_Index rows, columns;
    write_matrix(asked->operands[1], A, asked->output_format);
    end_phase("write");
    must(GrB_Matrix_nrows(&rows, A));
    must(GrB_Matrix_ncols(&columns, A));
    report_integer("rows", rows);
    report_integer("cols", columns);
    report_integer("entries", entry_count(A));
    must(GrB_free(&A));
}

void run_convert(const settings *asked)
{
    DxB_FileFacts facts;
    GrB_Matrix A = read_matrix(&facts, asked);
    end_phase("load");
    save(A, asked);
    report_note("Matrix Market numbers rows and columns from 1, and the other formats from 0");
}

void run_generate(const settings *asked)
{
    GrB_Matrix A = NULL;
    graph_recipe recipe = {GRAPH_RMAT, (int)asked->scale, (int)asked->edge_factor, asked->seed};
    while (strcmp(graph_kind_names[recipe.kind], asked->operands[0]) != 0)
        if (++recipe.kind == GRAPH_KIND_COUNT)
            fail("'%s' is not a kind of graph; 'dioid generate --help' lists them",
                 asked->operands[0]);
    must(generate_graph(&A, recipe));
    must(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    end_phase("compute");
    save(A, asked);
}
