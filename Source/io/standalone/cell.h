/* A vertex's name as a cell of a table, where it must stay text. */
#ifndef DIO_IO_CELL_H
#define DIO_IO_CELL_H

#include <stdbool.h>
#include <stddef.h>

/* The most that dio_print_cell writes for a name of that length. */
static inline size_t dio_cell_width(size_t length)
{
    return 2 * length + 3;
}

/* Whether a spreadsheet would run the name as a formula, or would once the apostrophes at its start
 * were gone. Such a name is written with one more apostrophe, and read with one less. */
bool dio_looks_like_formula(const char *begin, const char *end);

/* Quotes the name unless it is safe between any separators, and returns the end of the text. */
char *dio_print_cell(char *text, const char *name);

#endif
