/* Proves that an operator's C text is self-contained, or gives up.
 *
 * Text whose behaviour C defines can reach the host's state by a name or through a pointer. These
 * rules close both ways, and whatever the reader does not understand breaks a rule:
 *
 * - Every name is declared in the text, or is in the lists below. There is no preprocessing.
 * - What outlives a call is `const`, and has its value in the text.
 * - A pointer is only ever a parameter, a local variable or a result, and its own address is never
 *   taken. So no pointer can be loaded from a value, nor have bytes copied into it.
 * - Only a pointer is cast to a pointer. The GPU compiles the text as C++, which converts no
 *   integer without a cast.
 *
 * Recursion is refused as well, since a GPU thread has a small stack.
 *
 * Declarations and casts are parsed. Of other statements and expressions, only the names and the
 * brackets matter. */
#include "algebra/self_contained.h"

#include "algebra/c_tokens.h"

#include <pthread.h>
#include <stdio.h>

static const char built_in_types[] =
    "void bool char short int long float double signed unsigned size_t int8_t int16_t int32_t "
    "int64_t uint8_t uint16_t uint32_t uint64_t GrB_Index GxB_FC32_t GxB_FC64_t";
static const char qualifiers[] = "const restrict __restrict __restrict__";
static const char other_specifiers[] = "typedef static inline struct union enum";
static const char plain_words[] =
    "if else while do switch case default break continue return true false INFINITY NAN M_PI "
    "INT8_MIN INT16_MIN INT32_MIN INT64_MIN INT8_MAX INT16_MAX INT32_MAX INT64_MAX UINT8_MAX "
    "UINT16_MAX UINT32_MAX UINT64_MAX GxB_CMPLX GxB_CMPLXF creal cimag conj abs labs llabs memcpy "
    "memset isfinite isinf isnan signbit";
const char dio_math_functions[] =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 "
    "fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 "
    "log1p log2 logb lrint lround modf nearbyint nextafter pow remainder remquo rint round scalbn "
    "sin sinh sqrt tan tanh tgamma trunc";

typedef enum { UNDECLARED, TYPE, ARRAY_TYPE, VALUE, ARRAY, POINTER, FUNCTION } meaning;
typedef enum { AT_FILE_SCOPE, IN_BLOCK, AS_MEMBER, AS_PARAMETER, IN_CAST } place;

enum { MOST_NAMES = 256, DEEPEST_NESTING = 32 };

typedef struct {
    dio_token token; /* the next one to read */
    int depth, name_count;
    struct {
        const char *start;
        int length;
        meaning meaning;
    } names[MOST_NAMES]; /* those in scope */
    char *objection;     /* room for DIO_OBJECTION_CAPACITY characters */
} reader;

/* What the specifiers and one declarator of a declaration say. */
typedef struct {
    bool is_typedef, is_static, is_const, is_array, is_pointer;
    dio_token name; /* of length 0 if there is none */
} declaration;

/* Every function that reads returns false once it has objected. */
static bool read_until(reader *r, const char *stops);
static bool read_declaration(reader *r, place where);

static bool object(reader *r, const char *fault)
{
    int length = 0;
    while (length < 24 && r->token.start[length] >= ' ')
        length++;
    snprintf(r->objection, DIO_OBJECTION_CAPACITY, "an operator's C text %s, at `%.*s`", fault,
             length, r->token.start);
    return false;
}

static bool not_understood(reader *r)
{
    return object(r, "is not plain enough to check");
}

static void advance(reader *r)
{
    r->token = dio_token_after(r->token);
}

static bool skip(dio_token *t, const char *spellings)
{
    const bool found = dio_token_is(*t, spellings);
    if (found)
        *t = dio_token_after(*t);
    return found;
}

static bool accept(reader *r, const char *spellings)
{
    return skip(&r->token, spellings);
}

static bool expect(reader *r, const char *spelling)
{
    return accept(r, spelling) || not_understood(r);
}

/* Reads on to `closer` and past it. */
static bool read_through(reader *r, const char *closer)
{
    return read_until(r, closer) && expect(r, closer);
}

/* ---- Names ---- */

static meaning meaning_of(const reader *r, dio_token word)
{
    for (int k = 0; k < r->name_count; k++)
        if (r->names[k].length == word.length &&
            memcmp(r->names[k].start, word.start, (size_t)word.length) == 0)
            return r->names[k].meaning;
    return UNDECLARED;
}

/* A name may hide only one of the same meaning, so it matters little where a scope ends. */
static bool declare(reader *r, dio_token word, meaning as)
{
    const meaning before = meaning_of(r, word);
    if (word.length == 0 || before == as)
        return true;
    if (before != UNDECLARED || r->name_count == MOST_NAMES)
        return not_understood(r);
    r->names[r->name_count].start = word.start;
    r->names[r->name_count].length = word.length;
    r->names[r->name_count++].meaning = as;
    return true;
}

static bool is_type_name(const reader *r, dio_token word)
{
    return meaning_of(r, word) == TYPE || meaning_of(r, word) == ARRAY_TYPE;
}

static bool starts_declaration(const reader *r, dio_token word)
{
    return dio_token_is(word, built_in_types) || dio_token_is(word, qualifiers) ||
           dio_token_is(word, other_specifiers) || is_type_name(r, word);
}

static bool is_library_word(dio_token word)
{
    if (dio_token_is(word, plain_words) || dio_token_is(word, dio_math_functions))
        return true;
    return word.start[--word.length] == 'f' && dio_token_is(word, dio_math_functions);
}

/* ---- Declarations ---- */

static bool read_enumerators(reader *r)
{
    while (r->token.kind == DIO_TOKEN_WORD) {
        if (!declare(r, r->token, VALUE))
            return false;
        advance(r);
        if (!read_until(r, ", }"))
            return false;
        accept(r, ",");
    }
    return expect(r, "}");
}

/* What follows `struct`, `union` or `enum`. */
static bool read_tagged_type(reader *r, bool is_enum)
{
    if (r->token.kind == DIO_TOKEN_WORD)
        advance(r);
    if (!accept(r, "{"))
        return true;
    if (is_enum)
        return read_enumerators(r);
    while (!accept(r, "}"))
        if (!read_declaration(r, AS_MEMBER))
            return false;
    return true;
}

static bool read_specifiers(reader *r, declaration *d)
{
    bool has_type = false, is_long = false, is_double = false;
    while (starts_declaration(r, r->token) && !(has_type && is_type_name(r, r->token))) {
        const dio_token word = r->token;
        d->is_typedef |= dio_token_is(word, "typedef");
        d->is_static |= dio_token_is(word, "static");
        d->is_const |= dio_token_is(word, "const");
        d->is_array |= meaning_of(r, word) == ARRAY_TYPE;
        is_long |= dio_token_is(word, "long");
        is_double |= dio_token_is(word, "double");
        if (is_long && is_double)
            return object(r, "uses long double, which a GPU lacks");
        has_type |= !dio_token_is(word, qualifiers) && !dio_token_is(word, "typedef static inline");
        advance(r);
        if (dio_token_is(word, "struct union enum") &&
            !read_tagged_type(r, dio_token_is(word, "enum")))
            return false;
    }
    return has_type || object(r, "uses a name that it does not define");
}

static bool read_declarator(reader *r, declaration *d, place where)
{
    d->is_pointer = accept(r, "*");
    while (accept(r, qualifiers))
        continue;
    if (d->is_pointer && (d->is_typedef || where == AS_MEMBER || dio_token_is(r->token, "*")))
        return object(r, "keeps a pointer in a value");
    if (r->token.kind == DIO_TOKEN_WORD && where != IN_CAST) {
        d->name = r->token;
        advance(r);
    }
    while (dio_token_is(r->token, "[")) {
        if (d->is_pointer)
            return object(r, "keeps a pointer in a value");
        d->is_array = true;
        advance(r);
        if (!read_through(r, "]"))
            return false;
    }
    return true;
}

static meaning meaning_declared(const declaration *d, place where)
{
    if (d->is_typedef)
        return d->is_array ? ARRAY_TYPE : TYPE;
    if (d->is_pointer || (d->is_array && where == AS_PARAMETER))
        return POINTER;
    return d->is_array ? ARRAY : VALUE;
}

/* What follows the opening parenthesis. The name is declared only after the body, so neither a
 * prototype nor the function itself can call it. */
static bool read_function(reader *r, dio_token name)
{
    const int outer_names = r->name_count;
    while (!accept(r, ")")) {
        declaration d = {0};
        if (!read_specifiers(r, &d) || !read_declarator(r, &d, AS_PARAMETER) ||
            !declare(r, d.name, meaning_declared(&d, AS_PARAMETER)))
            return false;
        if (!dio_token_is(r->token, ")") && !expect(r, ","))
            return false;
    }
    const bool has_body = !accept(r, ";");
    if (has_body && !(expect(r, "{") && read_through(r, "}")))
        return false;
    r->name_count = outer_names;
    return !has_body || declare(r, name, FUNCTION);
}

static bool read_declarators(reader *r, const declaration *specifiers, place where)
{
    do {
        declaration d = *specifiers;
        if (!read_declarator(r, &d, where))
            return false;
        if (where == AT_FILE_SCOPE && d.name.length > 0 && !d.is_typedef && accept(r, "("))
            return read_function(r, d.name);

        const bool has_value = dio_token_is(r->token, "=");
        const bool outlives_call = !d.is_typedef && (d.is_static || where == AT_FILE_SCOPE);
        if (outlives_call && d.name.length > 0 && !(d.is_const && !d.is_pointer && has_value)) {
            r->token = d.name;
            return object(r, "has a static or global variable");
        }
        if (where != AS_MEMBER && !declare(r, d.name, meaning_declared(&d, where)))
            return false;
        if ((has_value || dio_token_is(r->token, ":")) && !read_until(r, ", ;"))
            return false;
    } while (accept(r, ","));
    return expect(r, ";");
}

static bool read_declaration(reader *r, place where)
{
    declaration d = {0};
    const bool sound = (++r->depth <= DEEPEST_NESTING || not_understood(r)) &&
                       read_specifiers(r, &d) && read_declarators(r, &d, where);
    r->depth--;
    return sound;
}

/* ---- Statements and expressions ---- */

static bool is_simple_operand(dio_token token)
{
    return token.kind == DIO_TOKEN_WORD || token.kind == DIO_TOKEN_NUMBER;
}

/* Moves *t past an operand if that is plainly a pointer: `p`, `"text"`, `&v`, `&p->a[k]`, `(p + 1)`
 * or `(T *)p`. */
static bool skip_pointer(const reader *r, dio_token *t, int depth)
{
    if (depth > DEEPEST_NESTING)
        return false;
    if (skip(t, "(")) {
        if (starts_declaration(r, *t)) {
            while (t->kind == DIO_TOKEN_WORD)
                *t = dio_token_after(*t);
            return skip(t, "*") && skip(t, ")") && skip_pointer(r, t, depth + 1);
        }
        if (!skip_pointer(r, t, depth + 1))
            return false;
        while (dio_token_is(*t, "+") && is_simple_operand(dio_token_after(*t)))
            *t = dio_token_after(dio_token_after(*t));
        return skip(t, ")") && !dio_token_is(*t, "[ -> . (");
    }
    if (dio_token_is(*t, "&")) {
        while (dio_token_is(*t, "& [ -> .") && is_simple_operand(dio_token_after(*t))) {
            *t = dio_token_after(dio_token_after(*t));
            skip(t, "]");
        }
        return true;
    }
    const meaning is = meaning_of(r, *t);
    const bool pointer = is == POINTER || is == ARRAY || t->kind == DIO_TOKEN_STRING;
    *t = dio_token_after(*t);
    return pointer && t->kind != DIO_TOKEN_STRING && !dio_token_is(*t, "[ -> . (");
}

/* What follows an opening parenthesis. */
static bool read_parentheses(reader *r, bool after_sizeof)
{
    if (!starts_declaration(r, r->token))
        return read_through(r, ")");
    declaration d = {0};
    if (!read_specifiers(r, &d) || !read_declarator(r, &d, IN_CAST) || !expect(r, ")"))
        return false;
    dio_token operand = r->token;
    return !d.is_pointer || after_sizeof || skip_pointer(r, &operand, 0) ||
           object(r, "casts to a pointer what may be a number");
}

/* What follows an ampersand. */
static bool check_address(reader *r)
{
    dio_token t = r->token;
    int open = 0;
    while (skip(&t, "("))
        open++;
    if (meaning_of(r, t) != POINTER)
        return true;
    t = dio_token_after(t);
    while (open > 0 && skip(&t, ")"))
        open--;
    return dio_token_is(t, "[ ->") || object(r, "takes the address of a pointer");
}

static bool read_word(reader *r)
{
    if (starts_declaration(r, r->token))
        return read_declaration(r, IN_BLOCK);
    if (accept(r, "for"))
        return expect(r, "(") && read_through(r, ")");
    if (accept(r, "sizeof"))
        return !accept(r, "(") || read_parentheses(r, true);
    const meaning is = meaning_of(r, r->token);
    const bool called = dio_token_is(dio_token_after(r->token), "(");
    if (is == UNDECLARED ? !is_library_word(r->token) : called != (is == FUNCTION))
        return object(r, "uses a name that it does not define");
    advance(r);
    return true;
}

/* One token, one declaration, or all that is in a pair of brackets. */
static bool read_item(reader *r)
{
    if (r->token.kind == DIO_TOKEN_WORD)
        return read_word(r);
    if (accept(r, "("))
        return read_parentheses(r, false);
    if (accept(r, "["))
        return read_through(r, "]");
    if (accept(r, "&"))
        return check_address(r);
    if (accept(r, "{")) {
        const int outer_names = r->name_count;
        const bool sound = read_through(r, "}");
        r->name_count = outer_names;
        return sound;
    }
    /* A member may have any name. */
    if (accept(r, ". ->") && r->token.kind != DIO_TOKEN_WORD)
        return not_understood(r);
    if (r->token.kind == DIO_TOKEN_END || r->token.kind == DIO_TOKEN_UNKNOWN ||
        dio_token_is(r->token, ") ] }"))
        return not_understood(r);
    advance(r);
    return true;
}

static bool read_until(reader *r, const char *stops)
{
    bool sound = ++r->depth <= DEEPEST_NESTING || not_understood(r);
    while (sound && !dio_token_is(r->token, stops))
        sound = read_item(r);
    r->depth--;
    return sound;
}

/* ---- Whole texts ---- */

static bool read_definition(reader *r, const char *text)
{
    r->token = dio_first_token(text);
    while (r->token.kind != DIO_TOKEN_END) {
        if (dio_token_is(r->token, "#"))
            return object(r, "has a preprocessor directive");
        if (!accept(r, ";") && !read_declaration(r, AT_FILE_SCOPE))
            return false;
    }
    return true;
}

/* The names become part of a kernel's text too. */
static bool read_type(reader *r, const dio_type *type)
{
    declaration d = {0};
    if (!read_definition(r, type->definition))
        return false;
    r->token = dio_first_token(type->c_name);
    return read_specifiers(r, &d) && (r->token.kind == DIO_TOKEN_END || not_understood(r));
}

static bool read_operator(reader *r, const dio_operator *op)
{
    for (int k = 0; k < DIO_PARAMETER_COUNT; k++) {
        const dio_type *type = dio_parameter_type(op, k);
        if (type && type->code == DIO_USER_TYPE && !read_type(r, type))
            return false;
    }
    if (!read_definition(r, op->user->definition))
        return false;
    r->token = dio_first_token(op->user->name);
    return (meaning_of(r, r->token) == FUNCTION &&
            dio_token_after(r->token).kind == DIO_TOKEN_END) ||
           object(r, "does not define the function that the operator names");
}

const char *dio_why_host_only(const dio_operator *op)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    dio_user_function *user = op->user;
    if (!user->examined) {
        pthread_mutex_lock(&lock);
        if (!user->examined)
            read_operator(&(reader){.objection = user->objection}, op);
        user->examined = true;
        pthread_mutex_unlock(&lock);
    }
    return user->objection[0] ? user->objection : NULL;
}
