/* The tokens of a client's C text. The locale plays no part. */
#include "algebra/c_tokens.h"

#include <string.h>

#define DIGITS "0123456789"
#define WORD_CHARACTERS DIGITS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* Stops at a comment that is unclosed, or whose end a line splice could move. */
static const char *skip_blanks_and_comments(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\n\r\v\f");
        const char *end = NULL;
        if (strncmp(text, "//", 2) == 0)
            end = text + strcspn(text, "\n\r");
        else if (strncmp(text, "/*", 2) == 0 && (end = strstr(text + 2, "*/")))
            end += 2;
        if (!end || memchr(text, '\\', (size_t)(end - text)))
            return text;
        text = end;
    }
}

static dio_token literal(const char *text)
{
    int length = 1;
    for (; text[length] != text[0]; length++) {
        length += text[length] == '\\';
        if (text[length] == '\0' || text[length] == '\n')
            return (dio_token){text, 1, DIO_TOKEN_UNKNOWN};
    }
    return (dio_token){text, length + 1, text[0] == '"' ? DIO_TOKEN_STRING : DIO_TOKEN_NUMBER};
}

dio_token dio_first_token(const char *text)
{
    text = skip_blanks_and_comments(text);
    if (text[0] == '\0')
        return (dio_token){text, 0, DIO_TOKEN_END};
    if (text[0] == '"' || text[0] == '\'')
        return literal(text);
    /* The sign of an exponent splits a number in two, which does no harm. */
    if (strspn(text + (text[0] == '.'), DIGITS) > 0)
        return (dio_token){text, (int)strspn(text, WORD_CHARACTERS "."), DIO_TOKEN_NUMBER};
    if (strchr(WORD_CHARACTERS, text[0]))
        return (dio_token){text, (int)strspn(text, WORD_CHARACTERS), DIO_TOKEN_WORD};
    if (strncmp(text, "//", 2) == 0 || strncmp(text, "/*", 2) == 0)
        return (dio_token){text, 2, DIO_TOKEN_UNKNOWN};
    if (strncmp(text, "->", 2) == 0 || strncmp(text, "&&", 2) == 0)
        return (dio_token){text, 2, DIO_TOKEN_PUNCTUATOR};
    const bool known = strchr("()[]{}.,;:?+-*/%&|^~!<>=", text[0]);
    return (dio_token){text, 1, known ? DIO_TOKEN_PUNCTUATOR : DIO_TOKEN_UNKNOWN};
}

bool dio_token_is(dio_token token, const char *spellings)
{
    while (*spellings) {
        const size_t length = strcspn(spellings, " ");
        if (length == (size_t)token.length && memcmp(spellings, token.start, length) == 0)
            return true;
        spellings += length + (spellings[length] == ' ');
    }
    return false;
}
