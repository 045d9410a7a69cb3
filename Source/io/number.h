/* Numbers to and from text: exact, and the same in every locale.
 *
 * A parser returns null, or the end of a sentence that says what is wrong with the text, such as
 * "is not a number". */
#ifndef DIO_IO_NUMBER_H
#define DIO_IO_NUMBER_H

#include "algebra/type.h"
#include "io/span.h"

#include <locale.h>

/* The most characters that dio_print_value writes. */
enum { DIO_VALUE_WIDTH = 56 };

/* Whether the text is digits with perhaps a sign, an exponent, and a point or comma. */
bool dio_looks_like_number(dio_span text);

/* An index or a count: a whole number from 0 to 2^60. */
const char *dio_parse_index(int64_t *index, dio_span text);

/* One value of a built-in type that is not complex, correctly rounded. `point` is '.' or ','. */
const char *dio_parse_value(void *value, dio_type_code type, dio_span text, char point);

/* These write no terminator, and return the end of the text. */
char *dio_print_index(char *text, uint64_t index);
/* The two parts of a complex value have a blank between them. */
char *dio_print_value(char *text, const void *value, dio_type_code type);

/* glibc hands out its built-in C locale, so this neither allocates nor fails. */
static inline locale_t dio_c_locale(void)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

/* The bits in the fraction of a float or a double. */
static inline int dio_fraction_width(bool single)
{
    return single ? 23 : 52;
}

#endif
