/* The entries of a text file, in the order of its lines. */
#ifndef DIO_IO_TUPLES_H
#define DIO_IO_TUPLES_H

#include "io/layout.h"

/* Starts zeroed. The arrays grow with what is read, never by what a file declares. */
typedef struct {
    int64_t count, capacity;
    GrB_Index *indices[2]; /* rows and columns, from 0 */
    char *values;          /* null if the layout has none */
    int64_t extent[2];     /* one more than the largest of each */
} dio_tuples;

GrB_Info dio_tuples_reserve(dio_tuples *tuples, const dio_layout *layout, int64_t capacity);
void dio_tuples_release(dio_tuples *tuples);

/* Parses all the remaining lines. An index that has no field is 0. */
GrB_Info dio_parse_entries(dio_tuples *tuples, const dio_layout *layout, dio_input *input);

/* Adds what the file leaves unsaid: the positions of an array's values, and mirror images. */
GrB_Info dio_tuples_complete(dio_tuples *tuples, const dio_layout *layout);

#endif
