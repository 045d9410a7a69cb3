/* Stretches of a text that somebody else owns. Nothing here depends on the locale. */
#ifndef DIO_IO_SPAN_H
#define DIO_IO_SPAN_H

#include "core/arithmetic.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *begin, *end;
} dio_span;

/* The arguments for "%.*s" that quote a span in a message, cut short if it is long. */
#define DIO_QUOTE(span) (int)dio_min(dio_span_length(span), 60), (span).begin

static inline dio_span dio_span_of(const char *text)
{
    return (dio_span){text, text + strlen(text)};
}

static inline int64_t dio_span_length(dio_span span)
{
    return span.end - span.begin;
}

/* A carriage return counts, so that a line from Windows ends in a blank. */
static inline bool dio_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static inline bool dio_is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

static inline char dio_lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline dio_span dio_trim(dio_span span)
{
    while (span.begin < span.end && dio_is_blank(*span.begin))
        span.begin++;
    while (span.begin < span.end && dio_is_blank(span.end[-1]))
        span.end--;
    return span;
}

/* Whether the two are the same but for case. */
static inline bool dio_spans_match(dio_span a, dio_span b)
{
    if (dio_span_length(a) != dio_span_length(b))
        return false;
    while (a.begin < a.end && dio_lower_case(*a.begin) == dio_lower_case(*b.begin))
        a.begin++, b.begin++;
    return a.begin == a.end;
}

static inline bool dio_span_is(dio_span span, const char *word)
{
    return dio_spans_match(span, dio_span_of(word));
}

/* If the span starts with `prefix`, in any case, takes that off and returns true. */
static inline bool dio_take_prefix(dio_span *span, const char *prefix)
{
    const int64_t length = dio_min((int64_t)strlen(prefix), dio_span_length(*span));
    if (!dio_span_is((dio_span){span->begin, span->begin + length}, prefix))
        return false;
    span->begin += length;
    return true;
}

/* The same for the span's end. */
static inline bool dio_take_suffix(dio_span *span, const char *suffix)
{
    const int64_t length = dio_min((int64_t)strlen(suffix), dio_span_length(*span));
    if (!dio_span_is((dio_span){span->end - length, span->end}, suffix))
        return false;
    span->end -= length;
    return true;
}

/* Takes an ending such as ".gz" off a file's name, and returns it or "". */
static inline const char *dio_take_compression(dio_span *name)
{
    static const char *const endings[] = {".gz", ".zst", ".bz2", ".xz", ".lz4"};
    for (int k = 0; k < DIO_LENGTH(endings); k++)
        if (dio_take_suffix(name, endings[k]))
            return endings[k];
    return "";
}

#endif
