/* Comments that say something: Dioid's notes, and the declarations of SNAP and KONECT. */
#include "io/layout.h"
#include "io/number.h"

#include <ctype.h>
#include <stdlib.h>

const char *dio_noted_type_name(dio_type_code type)
{
#define NAME_OF(NAME, T, ...) #T,
    static const char *const names[] = {"bool", DIO_INTEGER_TYPES(NAME_OF, ) "float", "double",
                                        "float complex", "double complex"};
#undef NAME_OF
    return names[type];
}

/* As in a URL, so that the label stays in one line and one cell. */
void dio_print_vertex_note(dio_text *text, const char *mark, const char *label)
{
    dio_text_append(text, "%sGraphBLAS vertex ", mark);
    while (*label) {
        const int plain = (int)strcspn(label, "%,;|\"\t\r\n");
        dio_text_append(text, "%.*s", plain, label);
        if (*(label += plain))
            dio_text_append(text, "%%%02X", *label++);
    }
    dio_text_append(text, "\n");
}

static GrB_Info read_vertex(dio_layout *layout, const dio_input *input, dio_span label)
{
    if (memchr(label.begin, 0, dio_span_length(label)))
        return DIO_REFUSE(input, input->line + 1, "the vertex has a null byte");
    for (const char *sign; (sign = memchr(label.begin, '%', dio_span_length(label)));) {
        const bool has_digits = label.end - sign >= 3 && isxdigit((unsigned char)sign[1]) &&
                                isxdigit((unsigned char)sign[2]);
        const long code = has_digits ? strtol((char[]){sign[1], sign[2], 0}, NULL, 16) : 0;
        if (code == 0)
            return DIO_REFUSE(input, input->line + 1, "'%.*s' has a stray %%", DIO_QUOTE(label));
        dio_text_append(&layout->vertices, "%.*s%c", (int)(sign - label.begin), label.begin,
                        (int)code);
        label.begin = sign + 3;
    }
    dio_text_append(&layout->vertices, "%.*s%c", (int)dio_span_length(label), label.begin, 0);
    return layout->vertices.info;
}

/* KONECT's first line is "% sym|asym|bip KIND-OF-WEIGHT" (Kunegis, "Handbook of Network Analysis").
 */
static void read_declaration(dio_layout *layout, const dio_input *input, dio_span text)
{
    dio_line_fields words;
    dio_split_line(&words, text, DIO_BLANKS);
    if (words.count == 0)
        return;
    const bool is_sym = dio_span_is(words.at[0], "sym"), is_bip = dio_span_is(words.at[0], "bip");
    if (words.count <= 2 && input->line <= 1 &&
        (is_sym || is_bip || dio_span_is(words.at[0], "asym"))) {
        layout->is_konect = true;
        layout->is_bipartite = is_bip;
        layout->undirected_by = is_sym ? "KONECT's sym" : is_bip ? "KONECT's bip" : NULL;
    } else if (words.count >= 2 && dio_span_is(words.at[0], "Undirected") &&
               dio_take_prefix(&words.at[1], "graph")) {
        layout->undirected_by = "the comment 'Undirected graph'";
    }
}

GrB_Info dio_read_note(dio_layout *layout, const dio_input *input, dio_span comment)
{
    /* A spreadsheet pads the line with empty cells. */
    dio_span text = dio_comment_text(comment);
    while (dio_take_suffix(&text, ",") || dio_take_suffix(&text, ";"))
        continue;
    if (dio_take_prefix(&text, "GraphBLAS type ")) {
        for (int code = 0; code < DIO_USER_TYPE; code++)
            if (dio_span_is(dio_trim(text), dio_noted_type_name(code)))
                layout->type = &dio_types[code];
    } else if (dio_take_prefix(&text, "GraphBLAS size ")) {
        dio_line_fields fields;
        dio_split_line(&fields, text, DIO_BLANKS);
        if (fields.count != 2 || dio_parse_index(&layout->size[0], fields.at[0]) ||
            dio_parse_index(&layout->size[1], fields.at[1]))
            return DIO_REFUSE(input, input->line + 1, "'%.*s' is not a size", DIO_QUOTE(text));
    } else if (dio_take_prefix(&text, "GraphBLAS vertex ")) {
        return layout->is_graph ? read_vertex(layout, input, dio_trim(text)) : GrB_SUCCESS;
    } else if (layout->is_graph && dio_is_edge_list(layout->format)) {
        read_declaration(layout, input, text);
    }
    return GrB_SUCCESS;
}
