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

void run_info(const settings *asked)
{
    static const char *const formats[] = {[DxB_FILE_MATRIX_MARKET] = "Matrix Market",
                                          [DxB_FILE_EDGE_LIST] = "edge list",
                                          [DxB_FILE_CSV] = "CSV edge list",
                                          [DxB_FILE_TSV] = "TSV edge list",
                                          [DxB_FILE_BLOB] = "serialized matrix"};
    DxB_FileFacts facts;
    GrB_Index rows, columns;
    char type[GxB_MAX_NAME_LEN];
    GrB_Matrix A = read_matrix(&facts, asked);
    end_phase("load");

    must(GrB_Matrix_nrows(&rows, A));
    must(GrB_Matrix_ncols(&columns, A));
    must(GrB_Matrix_get_String(A, type, GrB_EL_TYPE_STRING));
    report_text("format", formats[facts.format]);
    report_text("type", type);
    report_flag("weighted", facts.weighted);
    report_integer("rows", rows);
    report_integer("cols", columns);
    report_integer("entries", entry_count(A));
    report_integer("diagonal_entries", count_selected(A, rows, columns, GrB_DIAG));
    report_integer("stored_zeros", count_selected(A, rows, columns, GrB_VALUEEQ_BOOL));
    report_values(A);
    if (asked->pattern)
        report_pattern(A, rows, columns);
    end_phase("compute");
    must(GrB_free(&A));
}
