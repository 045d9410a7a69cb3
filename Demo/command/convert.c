/* The subcommands that write a matrix. */
#include "report.h"

static void save(GrB_Matrix A, const settings *asked)
{
    GrB_Index rows, columns;
    write_matrix(asked->output, A, asked->output_format);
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
    const graph_recipe recipe = {asked->kind, (int)asked->scale, (int)asked->edge_factor,
                                 asked->seed};
    must(generate_graph(&A, recipe));
    must(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    end_phase("compute");
    save(A, asked);
}
