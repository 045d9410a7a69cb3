/* Whether the first line of an edge list was an edge, which may show only once all are read. */
#include "io/number.h"
#include "io/tuples.h"

/* The keys of the first tuple, and what the others have to do with them. */
typedef struct {
    uint64_t first[2];
    uint64_t largest[2], recurs[2];
} comparison;

static GrB_Info compare_with_first(comparison *c, const dio_tuples *tuples)
{
    const bool has_first = tuples->before == 0 && tuples->count > 0;
    const dio_key *rows = tuples->keys[0], *columns = tuples->keys[1];
    *c = (comparison){.first = {has_first ? rows[0] : 0, has_first ? columns[0] : 0}};
    DIO_CHECK(dio_merge_parts(tuples, c->first, 2, DIO_LARGEST));
    for (int end = 0; end < 2; end++) {
        const dio_key first = (dio_key)c->first[end], *keys = tuples->keys[end];
        dio_key largest = 0, recurs = 0;
        for (int64_t k = has_first; k < tuples->count; k++) {
            largest = keys[k] > largest ? keys[k] : largest;
            recurs |= (rows[k] == first) | (columns[k] == first);
        }
        c->largest[end] = largest;
        c->recurs[end] = recurs;
    }
    DIO_CHECK(dio_merge_parts(tuples, c->largest, 2, DIO_LARGEST));
    return dio_merge_parts(tuples, c->recurs, 2, DIO_LARGEST);
}

/* Some files start with "vertices edges", "rows columns entries" or METIS's "vertices edges 0". The
 * line is taken for that if it counts the others and bounds their ids, and they are not too few to
 * tell. */
static bool starts_with_counts(const comparison *c, int64_t others, const dio_line_fields *first)
{
    enum { FEWEST_TO_TELL = 5 };
    const int64_t last = dio_plain_number(first->at[first->count - 1]);
    const uint64_t column_bound = c->first[first->count == 3 && last == others];
    const bool counts =
        (others >= FEWEST_TO_TELL && last == others && c->first[0] < DIO_TEXT_KEY) ||
        (last == 0 && (int64_t)c->first[0] == others && 2 * (int64_t)c->first[1] == 3 * others &&
         others > 2);
    return counts && c->largest[0] <= c->first[0] && c->largest[1] <= column_bound;
}

/* "Person,Friend" is an edge like any other, but that neither of its ends comes again. A weight
 * speaks for it, unless all other ids are numbers. */
static bool starts_with_strangers(const comparison *c, const dio_tuples *tuples,
                                  const dio_layout *layout, const dio_line_fields *first)
{
    int words = 0;
    for (int end = 0; end < 2; end++) {
        const int field = layout->index_fields[end];
        if (field >= first->count || dio_is_number(first->at[field]))
            continue;
        words++;
        if (c->recurs[end])
            return false;
    }
    return words > 0 && dio_entries_in_file(tuples) > 1 && !layout->has_attributes &&
           (layout->value_field == DIO_NO_FIELD || tuples->ids.count == words);
}

GrB_Info dio_check_first_line(const dio_tuples *tuples, const dio_layout *layout,
                              const dio_input *input, int64_t line)
{
    const dio_span text = dio_trim(dio_span_of(layout->first_line));
    dio_line_fields first;
    dio_split_line(&first, text, layout->separator);
    const int64_t others = dio_entries_in_file(tuples) - 1;
    if (first.count == 0 || others < 0 || input->options->header != DxB_HEADER_AUTO)
        return GrB_SUCCESS;
    comparison c;
    DIO_CHECK(compare_with_first(&c, tuples));
    if (!layout->names_ends && !input->options->columns && starts_with_counts(&c, others, &first))
        return DIO_REFUSE(input, line,
                          "this may be the number of vertices and edges: if so start it with # or "
                          "give --header, or --format metis for a METIS graph; if it is an edge, "
                          "give --no-header");
    if (!layout->has_header && starts_with_strangers(&c, tuples, layout, &first))
        return DIO_REFUSE(input, line,
                          "'%.*s' may be a header or an edge: give --header or --no-header",
                          DIO_QUOTE(text));
    return GrB_SUCCESS;
}
