/* `dioid info`: a matrix in figures. */
#include "report.h"

static GrB_Index count_selected(GrB_Matrix A, GrB_Index rows, GrB_Index columns,
                                GrB_IndexUnaryOp keep)
{
    GrB_Matrix selected = NULL;
    must(GrB_Matrix_new(&selected, type_of(A), rows, columns));
    must(GrB_select(selected, NULL, NULL, keep, A, 0, NULL));
    const GrB_Index count = entry_count(selected);
    must(GrB_free(&selected));
    return count;
}

static void report_values(GrB_Matrix A)
{
    if (is_complex(A)) {
        GxB_FC64_t sum = 0;
        must(GxB_Matrix_reduce_FC64(&sum, NULL, GxB_PLUS_FC64_MONOID, A, NULL));
        report_real("sum", creal(sum));
        report_real("imaginary_sum", cimag(sum));
        return;
    }
    const struct {
        const char *key;
        GrB_Monoid monoid;
    } figures[] = {{"sum", GrB_PLUS_MONOID_FP64},
                   {"minimum", GrB_MIN_MONOID_FP64},
                   {"maximum", GrB_MAX_MONOID_FP64}};
    for (int k = 0; k < (entry_count(A) > 0 ? 3 : 1); k++) {
        double value = 0;
        must(GrB_reduce(&value, NULL, figures[k].monoid, A, NULL));
        report_real(figures[k].key, value);
    }
}

static bool draws_pattern;

static void run(const settings *asked)
{
    GrB_Index rows, columns;
    char type[GxB_MAX_NAME_LEN];
    DxB_FileOptions options = asked->reading;
    options.keep_zeros = true;
    DxB_Graph file = read_file(asked->input, options);
    GrB_Matrix A = file.A;
    report_reading(&file, asked, NULL, "summed where entries repeat");
    end_phase("load");

    must(GrB_Matrix_nrows(&rows, A));
    must(GrB_Matrix_ncols(&columns, A));
    must(GrB_Matrix_get_String(A, type, GrB_EL_TYPE_STRING));
    const GrB_Index unused =
        counts_rows_by_ids(&file) && rows > 0 ? file.numbers[rows - 1] + 1 - rows : 0;
    report_text("type", type);
    report_flag("weighted", file.facts.weighted);
    if (rows == columns)
        report_integer("vertices", rows);
    report_integer("rows", rows + unused);
    report_integer("cols", columns + unused);
    report_integer("entries", entry_count(A));
    report_integer("diagonal_entries", count_selected(A, rows, columns, GrB_DIAG));
    report_integer("stored_zeros", count_selected(A, rows, columns, GrB_VALUEEQ_BOOL));
    report_values(A);
    if (draws_pattern)
        report_pattern(&file, rows + unused, columns + unused);
    end_phase("compute");
    must(DxB_Graph_free(&file));
}

const subcommand info_command = {
    "info",
    "FILE",
    "Describe a matrix, and draw its pattern",
    "Example:\n  dioid info karate.mtx --pattern",
    READS,
    (const option[]){{"pattern", NULL, "Draw where the entries lie", .flag = &draws_pattern}, {0}},
    .run = run};
