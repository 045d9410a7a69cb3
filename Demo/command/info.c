/* `dioid info`: a matrix in figures, and as a picture. */
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In characters, which are about twice as tall as wide. */
enum { PICTURE_WIDTH = 64, PICTURE_HEIGHT = 32 };

typedef struct {
    int height, width;
    double counts[PICTURE_HEIGHT][PICTURE_WIDTH];
} picture;

/* Where the `index`-th of `extent` rows or columns begins among `cells`, or ends if it is the next.
 */
static int cell_of(GrB_Index index, GrB_Index extent, int cells)
{
    return (int)fmin((double)index * cells / (double)extent, cells);
}

/* An entry of a small matrix covers several cells. */
static void plot(picture *drawn, GrB_Index i, GrB_Index j, GrB_Index rows, GrB_Index columns)
{
    const int top = (int)fmin(cell_of(i, rows, drawn->height), drawn->height - 1);
    const int left = (int)fmin(cell_of(j, columns, drawn->width), drawn->width - 1);
    const int right = cell_of(j + 1, columns, drawn->width);
    for (int x = left; x == left || x < right; x++)
        drawn->counts[top][x]++;
}

static char *print_border(char *next, const char *left, int width, const char *right)
{
    next = stpcpy(next, left);
    for (int x = 0; x < width; x++)
        next = stpcpy(next, "─");
    return stpcpy(next, right);
}

/* Shades follow the logarithm of the count, so that a lone entry shows beside a dense block. */
static void report_shades(const picture *drawn)
{
    static const char *const shades[] = {" ", "░", "▒", "▓", "█"};
    char text[(PICTURE_HEIGHT + 2) * (PICTURE_WIDTH + 3) * sizeof "█"];
    double most = 0;
    for (int y = 0; y < drawn->height; y++)
        for (int x = 0; x < drawn->width; x++)
            most = fmax(most, drawn->counts[y][x]);

    char *next = print_border(text, "┌", drawn->width, "┐\n");
    for (int y = 0; y < drawn->height; y++) {
        next = stpcpy(next, "│");
        for (int x = 0; x < drawn->width; x++)
            next = stpcpy(
                next,
                shades[most > 0 ? (int)ceil(log1p(drawn->counts[y][x]) / log1p(most) * 4) : 0]);
        next = stpcpy(next, "│\n");
    }
    print_border(next, "└", drawn->width, "┘\n");
    report_picture("pattern", text);
}

static void report_pattern(GrB_Matrix A, GrB_Index rows, GrB_Index columns)
{
    const double cells_per_row = fmin(1, PICTURE_HEIGHT / fmax((double)rows, (double)columns));
    picture drawn = {.height = (int)fmax(1, round(rows * cells_per_row)),
                     .width = (int)fmax(1, round(2 * cells_per_row * columns))};
    GrB_Index count = entry_count(A);
    GrB_Index *i = allocate(count, sizeof *i), *j = allocate(count, sizeof *j);
    must(GrB_Matrix_extractTuples_BOOL(i, j, NULL, &count, A));
    for (GrB_Index k = 0; k < count; k++)
        plot(&drawn, i[k], j[k], rows, columns);
    free(i);
    free(j);
    report_shades(&drawn);
}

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
