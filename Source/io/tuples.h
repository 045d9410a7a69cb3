/* The entries of a text file, from its lines to a matrix. */
#ifndef DIO_IO_TUPLES_H
#define DIO_IO_TUPLES_H

#include "io/ids.h"
#include "io/layout.h"
#include "matrix/matrix.h"

typedef struct dio_parts dio_parts;

/* Starts zeroed. The arrays grow with what is read, never by what a file declares. */
typedef struct {
    int64_t count, capacity;
    dio_key *keys[2];  /* of rows and columns, from 0 */
    char *values;      /* null if the layout has none, or nobody wants them */
    bool *two_way;     /* null unless each edge tells its own direction */
    int64_t extent[2]; /* one more than the largest number that is its own key */
    dio_ids ids;

    bool skips_values;
    bool is_weighted; /* the file gave some value */
    int64_t skipped_lines;

    const dio_parts *parts; /* null unless other processes read the rest of the file */
    int64_t before, after;  /* how many entries those have */
} dio_tuples;

typedef enum { DIO_ANY_BITS, DIO_LARGEST } dio_merging;

/* Where several processes each read a part of one file, they take these steps together. */
struct dio_parts {
    /* In place of dio_parse_lines. All but the arrays then describes the whole file. */
    GrB_Info (*parse)(dio_tuples *tuples, const dio_layout *layout, dio_input *input);
    GrB_Info (*merge)(uint64_t *words, int64_t count, dio_merging rule);
    /* Leaves each process all tuples of some rows, in the file's order. Unless `rows` is null, it
     * has the matrix's row for each key. */
    GrB_Info (*route)(dio_tuples *tuples, size_t value_size, int64_t key_count,
                      const GrB_Index *rows);
};

static inline int64_t dio_entries_in_file(const dio_tuples *tuples)
{
    return tuples->before + tuples->count + tuples->after;
}

/* Makes words that tell of this process's tuples tell of all. */
static inline GrB_Info dio_merge_parts(const dio_tuples *tuples, uint64_t *words, int64_t count,
                                       dio_merging rule)
{
    return tuples->parts ? tuples->parts->merge(words, count, rule) : GrB_SUCCESS;
}

/* Numbers below this are their own keys, unless a file declares more rows and has entries to match.
 * Finding those in use takes a bit for each. */
enum { DIO_SMALL_NUMBERS = 1 << 26, DIO_ROWS_PER_ENTRY = 16 };

GrB_Info dio_tuples_reserve(dio_tuples *tuples, const dio_layout *layout, int64_t capacity);
void dio_tuples_release(dio_tuples *tuples);

/* ---- The steps, in order ---- */

/* Parses all the remaining lines. An index that has no field is 0. */
GrB_Info dio_parse_entries(dio_tuples *tuples, const dio_layout *layout, dio_input *input);
/* The same, though they may be fewer than the file declares. */
GrB_Info dio_parse_lines(dio_tuples *tuples, const dio_layout *layout, dio_input *input);
/* Parses a whole file, head and all. */
GrB_Info dio_read_metis(dio_tuples *tuples, dio_layout *layout, dio_input *input);

/* Refuses an edge list whose first line, of that number, now seems to have been no edge. */
GrB_Info dio_check_first_line(const dio_tuples *tuples, const dio_layout *layout,
                              const dio_input *input, int64_t line);

/* Gives the values of a Matrix Market array their positions. */
GrB_Info dio_place_array(dio_tuples *tuples, const dio_layout *layout);
/* Returns how many there were. */
int64_t dio_drop_zeros(dio_tuples *tuples, const dio_layout *layout);

/* Makes the graph's matrix and labels by the steps below, and counts its repeats. */
GrB_Info dio_build_graph(DxB_Graph *graph, dio_tuples *tuples, const dio_layout *layout,
                         const dio_input *input);

/* Numbers the ids in use from 0, and puts those numbers in place of the keys. Sets the graph's
 * numbers or its names, and *count. Numbers come in rising order, and then text as it came. */
GrB_Info dio_number_vertices(DxB_Graph *graph, int64_t *count, dio_tuples *tuples,
                             const dio_layout *layout);
/* Sets the labels of a matrix from its notes, if it has any. */
GrB_Info dio_label_rows(DxB_Graph *graph, int64_t count, const dio_layout *layout,
                        const dio_input *input);

/* Adds the mirror images that a symmetry, or an edge's own direction, leaves unsaid. */
GrB_Info dio_add_images(dio_tuples *tuples, const dio_layout *layout);

/* What became of the tuples that share a position. */
typedef struct {
    DxB_Weights rule;
    int64_t count, above_diagonal;
    int64_t overflow[2]; /* a position whose sum does not fit, if there is one */
} dio_repeats;

/* Fills the shaped T as a sparse matrix, and uses the tuples up. Their keys are below T's sizes,
 * and those below 2^31. Gives GrB_INVALID_VALUE, with no text, for a sum that does not fit. */
GrB_Info dio_assemble(dio_matrix *T, dio_repeats *repeats, dio_tuples *tuples);

#endif
