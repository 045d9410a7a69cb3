/* The value of an entry, from its fields. */
#include "io/layout.h"
#include "io/number.h"

/* Copies 1.250.000,5 without its points, if they stand where thousands do. */
static bool drop_thousands(dio_span *number, char room[DIO_VALUE_WIDTH])
{
    char *next = room;
    int digits = 0, groups = 0;
    const char *c = number->begin;
    if (dio_span_length(*number) > DIO_VALUE_WIDTH)
        return false;
    for (; c < number->end && *c != ','; c++) {
        if (*c != '.') {
            digits += dio_is_digit(*next++ = *c);
            continue;
        }
        if (groups++ ? digits != 3 : digits == 0 || digits > 3 || c[-digits] == '0')
            return false;
        digits = 0;
    }
    if (groups == 0 || digits != 3)
        return false;
    *number = (dio_span){room, mempcpy(next, c, number->end - c)};
    return true;
}

static inline GrB_Info parse_part(void *part, dio_type_code type, const dio_layout *layout,
                                  const dio_input *input, int64_t line, dio_span field)
{
    const char *fault = dio_parse_value(part, type, field, layout->decimal_point);
    char room[DIO_VALUE_WIDTH];
    dio_span plain = field;
    if (fault && layout->decimal_point == ',' && drop_thousands(&plain, room))
        fault = dio_parse_value(part, type, plain, ',');
    if (!fault)
        return GrB_SUCCESS;
    if (dio_is_edge_list(layout->format) && layout->decimal_point == '.' &&
        memchr(field.begin, ',', dio_span_length(field)) && dio_is_digit(field.end[-1]))
        return DIO_REFUSE(input, line,
                          "the comma in '%.*s' may mark decimals or thousands: give "
                          "--decimal-comma, or remove it",
                          DIO_QUOTE(field));
    return DIO_REFUSE(input, line, "the value '%.*s' %s, for the type %s", DIO_QUOTE(field), fault,
                      dio_noted_type_name(type));
}

GrB_Info dio_parse_weight(void *value, const dio_layout *layout, const dio_input *input,
                          int64_t line, const dio_span *fields)
{
    const dio_type *type = layout->type;
    if (!dio_is_complex_type(type->code))
        return parse_part(value, type->code, layout, input, line, fields[0]);
    const dio_type_code part = type->code == DIO_FC32 ? DIO_FP32 : DIO_FP64;
    DIO_CHECK(parse_part(value, part, layout, input, line, fields[0]));
    return parse_part((char *)value + type->size / 2, part, layout, input, line,
                      layout->is_complex ? fields[1] : dio_span_of("0"));
}
