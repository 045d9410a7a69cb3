/* Quoting as in RFC 4180, and disarming formulas as OWASP's page on CSV injection advises. */
#include "cell.h"

#include <string.h>

bool dio_looks_like_formula(const char *begin, const char *end)
{
    while (begin < end && *begin == '\'')
        begin++;
    if (begin == end || !*begin || !strchr("=+-@\t\r", *begin))
        return false;
    const char *digits_end = begin + 1;
    while (digits_end < end && *digits_end >= '0' && *digits_end <= '9')
        digits_end++;
    return *begin != '-' || digits_end < end; /* -17 is a number */
}

char *dio_print_cell(char *text, const char *name)
{
    const size_t length = strlen(name);
    const bool is_formula = dio_looks_like_formula(name, name + length);
    /* A bare "source,target" would read as a repeated header. Any separator is quoted, even a
     * blank, since a reader has to guess which of them the file uses. */
    if (!is_formula && strcasecmp(name, "source") != 0 && !strchr("#%'", *name) &&
        !strpbrk(name, "\",;| \t\r\n{"))
        return mempcpy(text, name, length);

    *text++ = '"';
    if (is_formula)
        *text++ = '\'';
    for (; *name; *text++ = *name++)
        if (*name == '"')
            *text++ = '"';
    *text++ = '"';
    return text;
}
