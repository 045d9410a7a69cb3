/* The tokens of a client's C text. */
#ifndef DIO_ALGEBRA_C_TOKENS_H
#define DIO_ALGEBRA_C_TOKENS_H

#include <stdbool.h>

typedef enum {
    DIO_TOKEN_END,
    DIO_TOKEN_WORD,   /* a name or a keyword */
    DIO_TOKEN_NUMBER, /* or a character constant */
    DIO_TOKEN_STRING,
    DIO_TOKEN_PUNCTUATOR, /* one character, but for `->` and `&&` */
    DIO_TOKEN_UNKNOWN     /* `#`, a line splice, an unclosed comment or literal, a stray byte */
} dio_token_kind;

/* Points into the text, which ends with a null character. */
typedef struct {
    const char *start;
    int length;
    dio_token_kind kind;
} dio_token;

/* The first token of `text`, after any blanks and comments. */
dio_token dio_first_token(const char *text);

static inline dio_token dio_token_after(dio_token token)
{
    return dio_first_token(token.start + token.length);
}

/* Whether the token is among `spellings`, which are separated by single blanks. */
bool dio_token_is(dio_token token, const char *spellings);

#endif
