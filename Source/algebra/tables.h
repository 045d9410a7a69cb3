/* How the rows of formulas.h unfold into one call of F for each built-in operator:
 *
 *     F(handle, NAME, TYPE, text, formula, kind, Z, X, Y, reads)
 *
 * where Z, X and Y are type names, or NONE. GPU kernels read this file too. */
#ifndef DIO_ALGEBRA_TABLES_H
#define DIO_ALGEBRA_TABLES_H

#include "algebra/codes.h"
#include "algebra/formulas.h"

#ifndef __cplusplus
#include <GraphBLAS.h>
#endif

/* The C type of a type name. */
#define DIO_C_TYPE(NAME, type, ...) typedef type dio_c_##NAME;
DIO_TYPES(DIO_C_TYPE, )
typedef bool dio_c_NONE;

enum { DIO_READS_X = 1, DIO_READS_Y = 2, DIO_READS_X_POSITION = 4, DIO_READS_Y_POSITION = 8 };

/* clang-format off */

/* The forms: an operator's kind, its three types, and what it reads. */
#define DIO_FORM_UNARY(T)           UNARY, T, T, NONE, DIO_READS_X
#define DIO_FORM_CONSTANT(T)        UNARY, T, T, NONE, 0
#define DIO_FORM_TEST(T)            UNARY, BOOL, T, NONE, DIO_READS_X
#define DIO_FORM_PART(T)            UNARY, DIO_PART_OF_##T, T, NONE, DIO_READS_X
#define DIO_FORM_POSITION(T)        UNARY, T, NONE, NONE, DIO_READS_X_POSITION
#define DIO_FORM_BINARY(T)          BINARY, T, T, T, DIO_READS_X | DIO_READS_Y
#define DIO_FORM_FIRST(T)           BINARY, T, T, T, DIO_READS_X
#define DIO_FORM_SECOND(T)          BINARY, T, T, T, DIO_READS_Y
#define DIO_FORM_PAIR(T)            BINARY, T, T, T, 0
#define DIO_FORM_COMPARISON(T)      BINARY, BOOL, T, T, DIO_READS_X | DIO_READS_Y
#define DIO_FORM_SHIFT(T)           BINARY, T, T, INT8, DIO_READS_X | DIO_READS_Y
#define DIO_FORM_JOIN(T)            BINARY, DIO_PAIR_OF_##T, T, T, DIO_READS_X | DIO_READS_Y
#define DIO_FORM_FIRST_POSITION(T)  BINARY, T, NONE, NONE, DIO_READS_X_POSITION
#define DIO_FORM_SECOND_POSITION(T) BINARY, T, NONE, NONE, DIO_READS_Y_POSITION
#define DIO_FORM_VALUE_TEST(T)      INDEX_UNARY, BOOL, T, T, DIO_READS_X | DIO_READS_Y
#define DIO_FORM_OFFSET(T)          INDEX_UNARY, T, NONE, T, DIO_READS_X_POSITION | DIO_READS_Y
#define DIO_FORM_POSITION_TEST(T)   INDEX_UNARY, T, NONE, INT64, DIO_READS_X_POSITION | DIO_READS_Y

#define DIO_PART_OF_FC32 FP32
#define DIO_PART_OF_FC64 FP64
#define DIO_PAIR_OF_FP32 FC32
#define DIO_PAIR_OF_FP64 FC64

/* The sets of types. Each calls X(NAME, C type, prefix, ...), and whatever is complex gets GxB. */
#define DIO_ON_BOOL(X, ...)     X(BOOL, bool, __VA_ARGS__)
#define DIO_ON_INDEX(X, ...)    X(INT32, int32_t, __VA_ARGS__) X(INT64, int64_t, __VA_ARGS__)
#define DIO_ON_SIGNED           DIO_SIGNED_TYPES
#define DIO_ON_UNSIGNED         DIO_UNSIGNED_TYPES
#define DIO_ON_INTEGER          DIO_INTEGER_TYPES
#define DIO_ON_FLOAT            DIO_FLOAT_TYPES
#define DIO_ON_REAL             DIO_REAL_TYPES
#define DIO_ON_COMPLEX(X, prefix, ...) DIO_COMPLEX_TYPES(X, GxB, __VA_ARGS__)
#define DIO_ON_NUMBER(...)      DIO_ON_INTEGER(__VA_ARGS__) DIO_ON_FLOAT(__VA_ARGS__)
#define DIO_ON_INEXACT(...)     DIO_ON_FLOAT(__VA_ARGS__) DIO_ON_COMPLEX(__VA_ARGS__)
#define DIO_ON_NOT_BOOL(...)    DIO_ON_NUMBER(__VA_ARGS__) DIO_ON_COMPLEX(__VA_ARGS__)
#define DIO_ON_ALL(...)         DIO_ON_REAL(__VA_ARGS__) DIO_ON_COMPLEX(__VA_ARGS__)

/* clang-format on */

/* PLAIN is bool, under a name with no suffix. */
#define DIO_ON_PLAIN(X, prefix, F, NAME, form, text, formula) \
    DIO_CALL(F, prefix##_##NAME, NAME, BOOL, text, formula, form(BOOL))
#define DIO_TYPED_ROW(T, type, prefix, F, NAME, form, text, formula) \
    DIO_CALL(F, prefix##_##NAME##_##T, NAME, T, text, formula, form(T))
#define DIO_CALL(F, ...) F(__VA_ARGS__)

/* The text is taken here, before <tgmath.h> can rewrite the formula. */
#define DIO_ROW(F, types, prefix, NAME, form, formula) \
    DIO_ON_##types(DIO_TYPED_ROW, prefix, F, NAME, DIO_FORM_##form, #formula, formula)

#define DIO_EACH_OPERATOR(F)            \
    DIO_MONOID_FORMULAS(DIO_ROW, F)     \
    DIO_BINARY_FORMULAS(DIO_ROW, F)     \
    DIO_COMPARISON_FORMULAS(DIO_ROW, F) \
    DIO_UNARY_FORMULAS(DIO_ROW, F)      \
    DIO_POSITIONAL_FORMULAS(DIO_ROW, F)

#endif
