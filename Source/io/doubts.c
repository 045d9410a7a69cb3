/* Whether the first line of an edge list was an edge, which may show only once all are read. */
#include "io/number.h"
#include "io/tuples.h"

/* Some files start with "vertices edges", "rows columns entries" or METIS's "vertices edges 0". The
 * line is taken for that if it counts the others and bounds their ids, and they are not too few to
 * tell. */
static bool starts_with_counts(const dio_tuples *tuples, const dio_line_fields *first)
{
    enum { FEWEST_TO_TELL = 5 };
    const dio_key *rows = tuples->keys[0], *columns = tuples->keys[1];
    const int64_t others = tuples->count - 1, last = dio_plain_number(first->at[first->count - 1]);
    const dio_key column_bound = first->count == 3 && last == others ? columns[0] : rows[0];
    bool fits =
        (others >= FEWEST_TO_TELL && last == others && rows[0] < DIO_TEXT_KEY) ||
        (last == 0 && rows[0] == others && 2 * (int64_t)columns[0] == 3 * others && others > 2);
    for (int64_t k = 1; fits && k < tuples->count; k++)
        fits = rows[k] <= rows[0] && columns[k] <= column_bound;
    return fits;
}

/* "Person,Friend" is an edge like any other, but that neither of its ends comes again. A weight
 * speaks for it, unless all other ids are numbers. */
static bool starts_with_strangers(const dio_tuples *tuples, const dio_layout *layout,
                                  const dio_line_fields *first)
{
    int words = 0;
    for (int end = 0; end < 2; end++) {
        const int field = layout->index_fields[end];
        if (field >= first->count || dio_is_number(first->at[field]))
            continue;
        words++;
        for (int64_t k = 1; k < tuples->count; k++)
            if (tuples->keys[0][k] == tuples->keys[end][0] ||
                tuples->keys[1][k] == tuples->keys[end][0])
                return false;
    }
    return words > 0 && tuples->count > 1 && !layout->has_attributes &&
           (layout->value_field == DIO_NO_FIELD || tuples->ids.count == words);
}

GrB_Info dio_check_first_line(const dio_tuples *tuples, const dio_layout *layout,
                              const dio_input *input, int64_t line)
{
    const dio_span text = dio_trim(dio_span_of(layout->first_line));
    dio_line_fields first;
    dio_split_line(&first, text, layout->separator);
    if (first.count == 0 || tuples->count == 0 || input->options->header != DxB_HEADER_AUTO)
        return GrB_SUCCESS;
    if (!layout->names_ends && !input->options->columns && starts_with_counts(tuples, &first))
        return DIO_REFUSE(input, line,
                          "this may be the number of vertices and edges: if so start it with # or "
                          "give --header, or --format metis for a METIS graph; if it is an edge, "
                          "give --no-header");
    if (!layout->has_header && starts_with_strangers(tuples, layout, &first))
        return DIO_REFUSE(input, line,
                          "'%.*s' may be a header or an edge: give --header or --no-header",
                          DIO_QUOTE(text));
    return GrB_SUCCESS;
}
