/* The head of a DIMACS graph, which counts its vertices from 1:
 *
 *     c a comment
 *     p sp VERTICES ARCS        then "a FROM TO LENGTH" for each arc; "max" and "asn" are alike
 *     p edge VERTICES EDGES     then "e FROM TO" for each undirected edge; "col" is alike
 *     p tw VERTICES EDGES       then "FROM TO", as in the PACE challenges
 */
#include "io/layout.h"
#include "io/number.h"

static bool is_remark(dio_span line)
{
    line = dio_trim(line);
    return line.begin == line.end || dio_lower_case(*line.begin) == 'c' || dio_is_comment(line);
}

static bool parse_problem(dio_line_fields *fields, int64_t counts[2], dio_span line)
{
    dio_split_line(fields, line, DIO_BLANKS);
    return fields->count == 4 && dio_span_is(fields->at[0], "p") &&
           !dio_parse_index(&counts[0], fields->at[2]) &&
           !dio_parse_index(&counts[1], fields->at[3]);
}

bool dio_is_dimacs(dio_span text)
{
    dio_line_fields fields;
    int64_t counts[2];
    while (text.begin < text.end) {
        const dio_span line = dio_take_line(&text);
        if (!is_remark(line))
            return parse_problem(&fields, counts, line);
    }
    return false;
}

GrB_Info dio_read_dimacs_head(dio_layout *layout, dio_input *input)
{
    GrB_Info info;
    dio_span line;
    dio_line_fields fields;
    int64_t counts[2];
    while ((info = dio_input_peek_line(input, &line)) == GrB_SUCCESS && is_remark(line))
        dio_input_take_line(input);
    if (info < 0)
        return info;
    if (info == GrB_NO_VALUE || !parse_problem(&fields, counts, line))
        return DIO_REFUSE(input, input->line + 1, "DIMACS needs 'p KIND VERTICES EDGES' here");

    const dio_span kind = fields.at[1];
    if (dio_span_is(kind, "sp") || dio_span_is(kind, "max") || dio_span_is(kind, "asn"))
        layout->tag = 'a';
    else if (dio_span_is(kind, "edge") || dio_span_is(kind, "col"))
        layout->tag = 'e';
    const int first = layout->tag != 0;
    layout->size[0] = layout->size[1] = counts[0];
    layout->index_fields[0] = first;
    layout->index_fields[1] = first + 1;
    layout->least_fields = layout->most_fields = first + 2 + (layout->tag == 'a');
    if (layout->tag == 'a') {
        layout->value_field = 3;
    } else {
        layout->symmetry = DIO_SYMMETRIC;
        layout->undirected_by = "DIMACS";
    }
    /* Files of colouring problems disagree on whether an edge counts once or twice. */
    if (layout->tag != 'e')
        layout->entry_count = counts[1];
    dio_input_take_line(input);
    return GrB_SUCCESS;
}
