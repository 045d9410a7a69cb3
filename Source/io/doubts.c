/* Whether the first line of an edge list was an edge, which may show only once all are read. */
#include "io/tuples.h"

/* Some files start with "vertices edges", "rows columns entries" or METIS's "vertices edges
 * format". The line is taken for that if it counts the others and bounds their ids, and they are
 * not too few to tell. */
static bool starts_with_counts(const dio_tuples *tuples, const dio_layout *layout)
{
    enum { FEWEST_TO_TELL = 4 };
    const dio_key *rows = tuples->keys[0], *columns = tuples->keys[1];
    const int64_t others = tuples->count - 1, third = layout->third_number;
    const bool is_metis = rows[0] == others && 2 * (int64_t)columns[0] == 3 * others && third == 0;
    const dio_key column_bound = third == others ? columns[0] : rows[0];
    bool fits =
        others >= FEWEST_TO_TELL && rows[0] < DIO_TEXT_KEY &&
        (is_metis || (others > FEWEST_TO_TELL &&
                      others == (layout->value_field == DIO_NO_FIELD ? columns[0] : third)));
    for (int64_t k = 1; fits && k < tuples->count; k++)
        fits = rows[k] <= rows[0] && columns[k] <= column_bound;
    return fits;
}

/* "Person,Friend" is an edge like any other, but that neither of its ends comes again. A weight
 * speaks for it, unless all other ids are numbers. */
static bool starts_with_strangers(const dio_tuples *tuples, const dio_layout *layout)
{
    const dio_key first[] = {tuples->keys[0][0], tuples->keys[1][0]};
    const int texts = (first[0] >= DIO_TEXT_KEY) + (first[1] >= DIO_TEXT_KEY);
    if (texts == 0 || tuples->count == 1 || !layout->first_line_has_words ||
        (layout->first_line_has_weight && tuples->ids.count > texts))
        return false;
    for (int64_t k = 1; k < tuples->count; k++)
        for (int end = 0; end < 2; end++)
            if (first[end] >= DIO_TEXT_KEY &&
                (tuples->keys[0][k] == first[end] || tuples->keys[1][k] == first[end]))
                return false;
    return true;
}

GrB_Info dio_check_first_line(const dio_tuples *tuples, const dio_layout *layout,
                              const dio_input *input, int64_t line)
{
    if (tuples->count == 0)
        return GrB_SUCCESS;
    if (layout->may_start_with_counts && starts_with_counts(tuples, layout))
        return DIO_REFUSE(input, line,
                          "this may be the number of vertices and edges: if so start it with # or "
                          "give --header, or "
                          "--format metis for a METIS graph, and if it is an edge --no-header");
    if (layout->first_line_assumed && starts_with_strangers(tuples, layout))
        return DIO_REFUSE(input, line,
                          "'%s' may be a header or an edge: give --header or --no-header",
                          layout->first_line);
    return GrB_SUCCESS;
}
