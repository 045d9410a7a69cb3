/* What the head of a text file says about the lines that follow it, one for each entry. */
#ifndef DIO_IO_LAYOUT_H
#define DIO_IO_LAYOUT_H

#include "algebra/type.h"
#include "io/input.h"

enum { DIO_NO_FIELD = -1 };

typedef enum { DIO_GENERAL, DIO_SYMMETRIC, DIO_SKEW_SYMMETRIC, DIO_HERMITIAN } dio_symmetry;

typedef struct {
    DxB_FileFormat format;
    char separator, decimal_point;
    int least_fields, most_fields;
    int index_fields[2];  /* of the row and the column; none if values come in a set order */
    int value_field;      /* none if every value is 1 */
    bool is_complex;      /* the imaginary part follows it */
    bool columns_assumed; /* nothing said which is the source and which the target */
    const dio_type *type;

    dio_symmetry symmetry; /* unless general, each entry also stands for its mirror image */
    int64_t first_index;
    int64_t size[2];     /* rows and columns; an edge list's may be -1, and grow to hold its ids */
    int64_t entry_count; /* as declared, and not to be trusted; INT64_MAX for an edge list */
} dio_layout;

bool dio_is_matrix_market_banner(dio_span line);

/* These take the head's lines, and leave the input at the first entry. */
GrB_Info dio_read_matrix_market_head(dio_layout *layout, dio_input *input);
GrB_Info dio_read_edge_list_head(dio_layout *layout, dio_input *input);

/* ---- Notes: comments that keep what a format has no place for ----
 *
 *     %%GraphBLAS type int32_t     as LAGraph reads and writes it
 *     %%GraphBLAS size 3 4         for an edge list
 */

/* Applies the comment on the input's next line, if it is a note. */
GrB_Info dio_read_note(dio_layout *layout, const dio_input *input, dio_span comment);
/* A built-in type's name in a note. */
const char *dio_noted_type_name(dio_type_code type);

static inline bool dio_is_complex_type(dio_type_code type)
{
    return type == DIO_FC32 || type == DIO_FC64;
}

#endif
