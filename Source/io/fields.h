/* Cutting a line into its fields. */
#ifndef DIO_IO_FIELDS_H
#define DIO_IO_FIELDS_H

#include "io/span.h"

enum {
    DIO_MAX_FIELDS = 256,
    DIO_BLANKS = ' ' /* as a separator: any run of spaces and tabs */
};

typedef struct {
    int count;
    dio_span at[DIO_MAX_FIELDS];
} dio_line_fields;

static inline bool dio_is_separator(char c)
{
    return c == ',' || c == ';' || c == '|' || c == '\t' || c == ' ';
}

/* Where the quotation that opens at `quote` closes; `end` if it is still open there; or null if it
 * is none, as in 's-Hertogenbosch,'t Zand. A closing quote ends a cell, and others are doubled. */
const char *dio_closing_quote(const char *quote, const char *end);

/* Fields come without the blanks or quotes around them. Empty ones at the line's end are left out,
 * as are those past DIO_MAX_FIELDS. */
void dio_split_line(dio_line_fields *fields, dio_span line, char separator);

/* Takes the Python dictionary with which NetworkX ends a line off it, and returns that or none. */
dio_span dio_take_attributes(dio_span *line);
/* The value that has this name in such a dictionary; it begins at null if there is none. */
dio_span dio_find_attribute(dio_span attributes, const char *name);

/* Whether the text is a spreadsheet's error, such as #REF!, or starts with one. */
bool dio_is_spreadsheet_error(dio_span text);
/* Whether the line starts with # or %, but not with such an error. */
bool dio_is_comment(dio_span line);
/* The line without the signs that start a comment. */
dio_span dio_comment_text(dio_span line);

#endif
