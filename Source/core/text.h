/* A string that grows. */
#ifndef DIO_CORE_TEXT_H
#define DIO_CORE_TEXT_H

#include "core/error.h"

/* Starts zeroed. Once memory has run out appends do nothing, so `info` is checked once, last. */
typedef struct {
    char *characters;
    size_t length, capacity;
    GrB_Info info;
} dio_text;

void dio_text_append(dio_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void dio_text_release(dio_text *text);

/* Replaces the owned string *target, which may be null, with a copy of `source`. */
GrB_Info dio_string_set(char **target, const char *source);

#endif
