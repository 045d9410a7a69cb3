/* Strings on the client's allocator. */
#include "core/text.h"

#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void dio_text_append(dio_text *text, const char *format, ...)
{
    if (text->info != GrB_SUCCESS)
        return;
    va_list arguments;
    va_start(arguments, format);
    const size_t length = text->length + (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    if (length >= text->capacity) {
        const size_t capacity = 2 * length + 256;
        char *grown = dio_realloc(text->characters, (int64_t)text->capacity, (int64_t)capacity, 1);
        text->info = dio_allocated(grown);
        if (!grown)
            return;
        text->characters = grown;
        text->capacity = capacity;
    }
    va_start(arguments, format);
    vsnprintf(text->characters + text->length, text->capacity - text->length, format, arguments);
    va_end(arguments);
    text->length = length;
}

void dio_text_release(dio_text *text)
{
    dio_free(text->characters);
    *text = (dio_text){0};
}

GrB_Info dio_string_set(char **target, const char *source)
{
    const size_t bytes = strlen(source) + 1;
    char *copy;
    DIO_CHECK(DIO_NEW(copy, (int64_t)bytes));
    memcpy(copy, source, bytes);
    dio_free(*target);
    *target = copy;
    return GrB_SUCCESS;
}
