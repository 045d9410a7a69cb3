/* A picture of where a matrix has its entries. */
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

/* The cell, among `cells`, at which the `index`-th of `extent` rows or columns begins. */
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

void report_pattern(const DxB_Graph *file, GrB_Index rows, GrB_Index columns)
{
    GrB_Matrix A = file->A;
    const GrB_Index *ids = counts_rows_by_ids(file) ? file->numbers : NULL;
    const double cells_per_row = fmin(1, PICTURE_HEIGHT / fmax((double)rows, (double)columns));
    picture drawn = {.height = (int)fmax(1, round(rows * cells_per_row)),
                     .width = (int)fmax(1, round(2 * cells_per_row * columns))};
    GrB_Index count = entry_count(A);
    GrB_Index *i = allocate(count, sizeof *i), *j = allocate(count, sizeof *j);
    must(GrB_Matrix_extractTuples_BOOL(i, j, NULL, &count, A));
    for (GrB_Index k = 0; k < count; k++)
        plot(&drawn, ids ? ids[i[k]] : i[k], ids ? ids[j[k]] : j[k], rows, columns);
    free(i);
    free(j);
    report_shades(&drawn);
}
