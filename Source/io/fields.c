/* Cutting a line into its fields. */
#include "io/fields.h"

const char *dio_closing_quote(const char *quote, const char *end)
{
    for (const char *next = quote + 1; next < end; next++) {
        if (*next != *quote)
            continue;
        if (++next == end || dio_is_separator(*next) || *next == '\r' || *next == '\n')
            return next - 1;
        if (*next != *quote)
            return NULL;
    }
    return end;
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
        const char *quote = *next == '"' || *next == '\'' ? dio_closing_quote(next, end) : NULL;
        quote = quote == end ? NULL : quote;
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

dio_span dio_take_attributes(dio_span *line)
{
    const dio_span text = dio_trim(*line);
    if (text.begin < text.end && text.end[-1] == '}')
        for (const char *open = text.begin + 1; open < text.end - 1; open++)
            if (*open == '{' && dio_is_separator(open[-1]) && (open[1] == '\'' || open[1] == '}')) {
                line->end = open;
                return (dio_span){open, text.end};
            }
    return (dio_span){text.end, text.end};
}

dio_span dio_find_attribute(dio_span attributes, const char *name)
{
    for (const char *quote = attributes.begin; quote < attributes.end; quote++) {
        dio_span value = {quote, attributes.end};
        if (!dio_take_prefix(&value, "'") || !dio_take_prefix(&value, name) ||
            !dio_take_prefix(&value, "':"))
            continue;
        /* NumPy 2 prints np.float64(2.5). The dictionary's brace ends the search at the latest. */
        for (value.end = value.begin; !strchr(",)}", *value.end); value.end++)
            value.begin = *value.end == '(' ? value.end + 1 : value.begin;
        return dio_trim(value);
    }
    return (dio_span){NULL, NULL};
}

bool dio_is_spreadsheet_error(dio_span text)
{
    static const char *const errors[] = {"#N/A",   "#REF!", "#VALUE!", "#DIV/0!",
                                         "#NAME?", "#NUM!", "#NULL!"};
    for (int k = 0; text.begin < text.end && *text.begin == '#' && k < DIO_LENGTH(errors); k++)
        if (dio_take_prefix(&text, errors[k]))
            return true;
    return false;
}

bool dio_is_comment(dio_span line)
{
    line = dio_trim(line);
    return line.begin < line.end && (*line.begin == '#' || *line.begin == '%') &&
           !dio_is_spreadsheet_error(line);
}

dio_span dio_comment_text(dio_span line)
{
    while (line.begin < line.end &&
           (dio_is_blank(*line.begin) || *line.begin == '%' || *line.begin == '#'))
        line.begin++;
    return dio_trim(line);
}
