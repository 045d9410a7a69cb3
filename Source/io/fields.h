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

/* Fields come without the blanks or quotes around them. Empty ones at the line's end are left out,
 * as are those past DIO_MAX_FIELDS. */
void dio_split_line(dio_line_fields *fields, dio_span line, char separator);

/* Whether the line starts with # or %, but not with a spreadsheet's error such as #REF!. */
bool dio_is_comment(dio_span line);
/* The line without the signs that start a comment. */
dio_span dio_comment_text(dio_span line);

#endif
