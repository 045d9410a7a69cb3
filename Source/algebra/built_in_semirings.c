/* The built-in semirings, and the handles by which clients know them. */
#include "algebra/monoid.h"
#include "algebra/tables.h"

/* clang-format off */

/* The multipliers of each kind of monoid. A semiring is named for the type of its operands. */
#define ARITHMETIC(types, ADD) \
    types(SAME, GxB, ADD, FIRST) types(SAME, GxB, ADD, SECOND) types(SAME, GxB, ADD, PAIR) \
    types(SAME, GxB, ADD, PLUS)  types(SAME, GxB, ADD, MINUS)  types(SAME, GxB, ADD, RMINUS) \
    types(SAME, GxB, ADD, TIMES) types(SAME, GxB, ADD, DIV)    types(SAME, GxB, ADD, RDIV)
#define NUMERIC(ADD) \
    ARITHMETIC(DIO_ON_NUMBER, ADD) \
    ON_NUMBERS(ADD, MIN)  ON_NUMBERS(ADD, MAX) \
    ON_NUMBERS(ADD, ISEQ) ON_NUMBERS(ADD, ISGT) ON_NUMBERS(ADD, ISGE) \
    ON_NUMBERS(ADD, ISNE) ON_NUMBERS(ADD, ISLT) ON_NUMBERS(ADD, ISLE) \
    ON_NUMBERS(ADD, LOR)  ON_NUMBERS(ADD, LAND) ON_NUMBERS(ADD, LXOR) \
    POSITIONAL(ADD, FIRSTI)  POSITIONAL(ADD, FIRSTJ) \
    POSITIONAL(ADD, SECONDI) POSITIONAL(ADD, SECONDJ)
#define LOGICAL(ADD) \
    ON_BOOL(ADD, FIRST) ON_BOOL(ADD, SECOND) ON_BOOL(ADD, PAIR) \
    ON_BOOL(ADD, LOR)   ON_BOOL(ADD, LAND)   ON_BOOL(ADD, LXOR) \
    COMPARING(REAL, ADD, EQ)   COMPARING(REAL, ADD, GT) COMPARING(REAL, ADD, GE) \
    COMPARING(NUMBER, ADD, NE) COMPARING(REAL, ADD, LT) COMPARING(REAL, ADD, LE)
#define BITWISE(ADD) \
    ON_BITS(ADD, BOR) ON_BITS(ADD, BAND) ON_BITS(ADD, BXOR) ON_BITS(ADD, BXNOR)

#define ON_NUMBERS(ADD, MULTIPLY)       DIO_ON_NUMBER(SAME, GxB, ADD, MULTIPLY)
#define ON_BOOL(ADD, MULTIPLY)          DIO_ON_BOOL(SAME, GxB, ADD, MULTIPLY)
#define ON_BITS(ADD, MULTIPLY)          DIO_ON_UNSIGNED(SAME, GxB, ADD, MULTIPLY)
#define COMPARING(types, ADD, MULTIPLY) DIO_ON_##types(TO_BOOL, GxB, ADD, MULTIPLY)
#define POSITIONAL(ADD, MULTIPLY) \
    DIO_ON_INDEX(SAME, GxB, ADD, MULTIPLY) DIO_ON_INDEX(SAME, GxB, ADD, MULTIPLY##1)

/* Those that the standard has too. They take its names, in which EQ is called LXNOR. */
#define STANDARD_NUMERIC(X, ...) \
    X(PLUS, TIMES, __VA_ARGS__) X(MIN, PLUS, __VA_ARGS__)   X(MAX, PLUS, __VA_ARGS__) \
    X(PLUS, MIN, __VA_ARGS__)   X(MIN, TIMES, __VA_ARGS__)  X(MAX, TIMES, __VA_ARGS__) \
                                X(MIN, FIRST, __VA_ARGS__)  X(MAX, FIRST, __VA_ARGS__) \
                                X(MIN, SECOND, __VA_ARGS__) X(MAX, SECOND, __VA_ARGS__) \
                                X(MIN, MAX, __VA_ARGS__)    X(MAX, MIN, __VA_ARGS__)

#define IS(A, M, ADD, MULTIPLY) || (DIO_##A == DIO_##ADD && DIO_##M == DIO_##MULTIPLY)
#define NAME(ADD, MULTIPLY, T) \
    (DIO_##T == DIO_BOOL && (false IS(EQ, LOR, ADD, MULTIPLY)) ? "GrB_LXNOR_LOR_SEMIRING_BOOL" : \
     (DIO_##T == DIO_BOOL ? false IS(LOR, LAND, ADD, MULTIPLY) IS(LAND, LOR, ADD, MULTIPLY) \
                                  IS(LXOR, LAND, ADD, MULTIPLY) \
                          : DIO_##T <= DIO_FP64 && (false STANDARD_NUMERIC(IS, ADD, MULTIPLY))) \
         ? "GrB_" #ADD "_" #MULTIPLY "_SEMIRING_" #T : "GxB_" #ADD "_" #MULTIPLY "_" #T)

#define SEMIRING(T, Z, ADD, MULTIPLY) \
    static dio_semiring ADD##_##MULTIPLY##_##T = { \
        .handle = {.kind = DIO_SEMIRING, .built_in = true, .name = NAME(ADD, MULTIPLY, T)}, \
        .add = &dio_monoids[DIO_##ADD][DIO_##Z], \
        .multiply = &dio_operators[DIO_##MULTIPLY][DIO_##T]}; \
    GrB_Semiring GxB_##ADD##_##MULTIPLY##_##T = &ADD##_##MULTIPLY##_##T;
#define SAME(T, type, prefix, ADD, MULTIPLY) SEMIRING(T, T, ADD, MULTIPLY)
#define TO_BOOL(T, type, prefix, ADD, MULTIPLY) SEMIRING(T, BOOL, ADD, MULTIPLY)

NUMERIC(MIN) NUMERIC(MAX) NUMERIC(PLUS) NUMERIC(TIMES) NUMERIC(ANY)
ARITHMETIC(DIO_ON_COMPLEX, PLUS) ARITHMETIC(DIO_ON_COMPLEX, TIMES) ARITHMETIC(DIO_ON_COMPLEX, ANY)
LOGICAL(LOR) LOGICAL(LAND) LOGICAL(LXOR) LOGICAL(EQ) LOGICAL(ANY)
BITWISE(BOR) BITWISE(BAND) BITWISE(BXOR) BITWISE(BXNOR)

#define STANDARD_HANDLE(T, type, ADD, MULTIPLY) \
    GrB_Semiring GrB_##ADD##_##MULTIPLY##_SEMIRING_##T = &ADD##_##MULTIPLY##_##T;
#define STANDARD_HANDLES(ADD, MULTIPLY, ...) DIO_ON_NUMBER(STANDARD_HANDLE, ADD, MULTIPLY)
STANDARD_NUMERIC(STANDARD_HANDLES, )
GrB_Semiring GrB_LOR_LAND_SEMIRING_BOOL = &LOR_LAND_BOOL;
GrB_Semiring GrB_LAND_LOR_SEMIRING_BOOL = &LAND_LOR_BOOL;
GrB_Semiring GrB_LXOR_LAND_SEMIRING_BOOL = &LXOR_LAND_BOOL;
GrB_Semiring GrB_LXNOR_LOR_SEMIRING_BOOL = &EQ_LOR_BOOL;

/* clang-format on */
