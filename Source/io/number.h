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

/* Whether the text is digits with perhaps a sign, an exponent, and a point or comma; or inf or nan.
 */
bool dio_is_number(dio_span text);

/* An index or a count: a whole number from 0 to 2^60. */
const char *dio_parse_index(int64_t *index, dio_span text);

/* The value of up to eight digits that do not start with a needless 0; otherwise INT64_MAX. */
static inline int64_t dio_plain_number(dio_span field)
{
    const int64_t length = dio_span_length(field);
    int64_t number = 0;
    if (length == 0 || length > 8 || (length > 1 && *field.begin == '0'))
        return INT64_MAX;
    for (const char *c = field.begin; c < field.end; c++) {
        if (!dio_is_digit(*c))
            return INT64_MAX;
        number = 10 * number + (*c - '0');
    }
    return number;
}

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
