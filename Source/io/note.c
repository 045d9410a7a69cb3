/* Notes: comments that keep what a format has no place for. */
#include "io/fields.h"
#include "io/layout.h"
#include "io/number.h"

const char *dio_noted_type_name(dio_type_code type)
{
#define NAME_OF(NAME, T, ...) #T,
    static const char *const names[] = {"bool", DIO_INTEGER_TYPES(NAME_OF, ) "float", "double",
                                        "float complex", "double complex"};
#undef NAME_OF
    return names[type];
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
    }
    return GrB_SUCCESS;
}
