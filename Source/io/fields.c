/* Cutting a line into its fields. */
#include "io/fields.h"

/* The closing quote of a field that opens with one at `next`, or null. Inside, it is doubled. */
static const char *closing_quote(const char *next, const char *end)
{
    const char quote = *next;
    for (next++; next < end; next++)
        if (*next == quote && (++next == end || *next != quote))
            return next - 1;
    return NULL;
}

static inline const char *next_blank(const char *next, const char *end)
{
    while (next < end && ((unsigned char)*next > ' ' || !dio_is_blank(*next)))
        next++;
    return next;
}

void dio_split_line(dio_line_fields *fields, dio_span line, char separator)
{
    const char *next = line.begin, *end = line.end;
    const bool by_blanks = separator == DIO_BLANKS;
    int filled = 0;
    for (int count = 0; count < DIO_MAX_FIELDS; count++) {
        while (next < end && dio_is_blank(*next) && (by_blanks || *next != separator))
            next++;
        if (next == end)
            break;

        dio_span field = {next, NULL};
        const char *quote = *next == '"' || *next == '\'' ? closing_quote(next, end) : NULL;
        next = quote ? quote : next;
        if (by_blanks) {
            field.end = next = next_blank(next, end);
        } else {
            while (next < end && *next != separator)
                next++;
            field = dio_trim((dio_span){field.begin, next});
        }
        if (quote && quote + 1 == field.end)
            field = dio_trim((dio_span){field.begin + 1, quote});

        fields->at[count] = field;
        filled = field.begin < field.end ? count + 1 : filled;
        next += next < end;
    }
    fields->count = filled;
}

bool dio_is_comment(dio_span line)
{
    static const char *const errors[] = {"#N/A",   "#REF!", "#VALUE!", "#DIV/0!",
                                         "#NAME?", "#NUM!", "#NULL!"};
    line = dio_trim(line);
    if (line.begin == line.end || (*line.begin != '#' && *line.begin != '%'))
        return false;
    for (int k = 0; k < DIO_LENGTH(errors); k++)
        if (dio_take_prefix(&line, errors[k]))
            return false;
    return true;
}

dio_span dio_comment_text(dio_span line)
{
    while (line.begin < line.end &&
           (dio_is_blank(*line.begin) || *line.begin == '%' || *line.begin == '#'))
        line.begin++;
    return dio_trim(line);
}
