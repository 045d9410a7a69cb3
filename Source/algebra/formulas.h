/* Every built-in operator, written once.
 *
 * A row gives the types on which an operator is defined, its name, its form (see tables.h) and its
 * formula. The host compiles a formula as C with <tgmath.h>, and the GPU compiles its text as C++
 * with common/algebra.cuh. In it x lies at (ix, jx) and y at (iy, jy), and Z is the result's type,
 * to which the value is converted. Integers wrap, so their arithmetic is done unsigned. */
#ifndef DIO_ALGEBRA_FORMULAS_H
#define DIO_ALGEBRA_FORMULAS_H

/* clang-format off */

/* MIN and MAX prefer a number to NaN. Testing the result, and not x, keeps GCC from branching on
 * the comparison. C's own complex product would mend infinities, one value at a time. */
#define DIO_MONOID_FORMULAS(X, F) \
    X(F, ALL,      GxB, ANY,   SECOND, y) \
    X(F, INTEGER,  GrB, MIN,   BINARY, y < x ? y : x) \
    X(F, FLOAT,    GrB, MIN,   BINARY, isnan(y < x ? y : x) ? y : y < x ? y : x) \
    X(F, INTEGER,  GrB, MAX,   BINARY, y > x ? y : x) \
    X(F, FLOAT,    GrB, MAX,   BINARY, isnan(y > x ? y : x) ? y : y > x ? y : x) \
    X(F, INTEGER,  GrB, PLUS,  BINARY, (uint64_t)x + (uint64_t)y) \
    X(F, INEXACT,  GrB, PLUS,  BINARY, x + y) \
    X(F, INTEGER,  GrB, TIMES, BINARY, (uint64_t)x * (uint64_t)y) \
    X(F, FLOAT,    GrB, TIMES, BINARY, x * y) \
    X(F, COMPLEX,  GxB, TIMES, BINARY, DIO_COMPLEX(creal(x) * creal(y) - cimag(x) * cimag(y), \
                                                   creal(x) * cimag(y) + cimag(x) * creal(y))) \
    X(F, PLAIN,    GrB, LOR,   BINARY, x | y) \
    X(F, PLAIN,    GrB, LAND,  BINARY, x & y) \
    X(F, PLAIN,    GrB, LXOR,  BINARY, x ^ y) \
    X(F, PLAIN,    GrB, LXNOR, BINARY, x == y) \
    X(F, INTEGER,  GrB, BOR,   BINARY, x | y) \
    X(F, INTEGER,  GrB, BAND,  BINARY, x & y) \
    X(F, INTEGER,  GrB, BXOR,  BINARY, x ^ y) \
    X(F, INTEGER,  GrB, BXNOR, BINARY, ~(x ^ y))

/* An integer divided by zero is what casting the infinite or undefined quotient would give. A power
 * of NaN, or to NaN, is always NaN. */
#define DIO_BINARY_FORMULAS(X, F) \
    X(F, ALL,      GrB, FIRST,     FIRST,  x) \
    X(F, ALL,      GrB, SECOND,    SECOND, y) \
    X(F, ALL,      GrB, ONEB,      PAIR,   1) \
    X(F, INTEGER,  GrB, MINUS,     BINARY, (uint64_t)x - (uint64_t)y) \
    X(F, INEXACT,  GrB, MINUS,     BINARY, x - y) \
    X(F, INTEGER,  GxB, RMINUS,    BINARY, (uint64_t)y - (uint64_t)x) \
    X(F, INEXACT,  GxB, RMINUS,    BINARY, y - x) \
    X(F, SIGNED,   GrB, DIV,       BINARY, y == -1 ? (Z)(0 - (uint64_t)x) : y ? x / y : \
                                           x < 0 ? DIO_LOWEST(Z) : x ? DIO_HIGHEST(Z) : 0) \
    X(F, SIGNED,   GxB, RDIV,      BINARY, x == -1 ? (Z)(0 - (uint64_t)y) : x ? y / x : \
                                           y < 0 ? DIO_LOWEST(Z) : y ? DIO_HIGHEST(Z) : 0) \
    X(F, UNSIGNED, GrB, DIV,       BINARY, y ? x / y : x ? DIO_HIGHEST(Z) : 0) \
    X(F, UNSIGNED, GxB, RDIV,      BINARY, x ? y / x : y ? DIO_HIGHEST(Z) : 0) \
    X(F, INEXACT,  GrB, DIV,       BINARY, x / y) \
    X(F, INEXACT,  GxB, RDIV,      BINARY, y / x) \
    X(F, INTEGER,  GxB, POW,       BINARY, DIO_SATURATE(Z, dio_whole_power(x, y))) \
    X(F, FLOAT,    GxB, POW,       BINARY, isnan(x) || isnan(y) ? x + y : pow(x, y)) \
    X(F, COMPLEX,  GxB, POW,       BINARY, dio_complex_power(x, y)) \
    X(F, NUMBER,   GxB, LOR,       BINARY, (x != 0) | (y != 0)) \
    X(F, NUMBER,   GxB, LAND,      BINARY, (x != 0) & (y != 0)) \
    X(F, NUMBER,   GxB, LXOR,      BINARY, (x != 0) ^ (y != 0)) \
    X(F, INTEGER,  GxB, BGET,      BINARY, y >= 1 && y <= DIO_BITS(Z) ? (x >> (y - 1)) & 1 : 0) \
    X(F, INTEGER,  GxB, BSET,      BINARY, x | (y >= 1 && y <= DIO_BITS(Z) ? 1ULL << (y - 1) : 0)) \
    X(F, INTEGER,  GxB, BCLR,      BINARY, x & ~(y >= 1 && y <= DIO_BITS(Z) ? \
                                                 1ULL << (y - 1) : 0)) \
    X(F, INTEGER,  GxB, BSHIFT,    SHIFT,  y >= DIO_BITS(Z) ? 0 : y >= 0 ? (Z)((uint64_t)x << y) : \
                                           -y < DIO_BITS(Z) ? x >> -y : \
                                           x >> (DIO_BITS(Z) - 1) >> 1) \
    X(F, FLOAT,    GxB, ATAN2,     BINARY, atan2(x, y)) \
    X(F, FLOAT,    GxB, HYPOT,     BINARY, hypot(x, y)) \
    X(F, FLOAT,    GxB, FMOD,      BINARY, fmod(x, y)) \
    X(F, FLOAT,    GxB, REMAINDER, BINARY, remainder(x, y)) \
    X(F, FLOAT,    GxB, LDEXP,     BINARY, ldexp(x, DIO_SATURATE(int16_t, y))) \
    X(F, FLOAT,    GxB, COPYSIGN,  BINARY, copysign(x, y)) \
    X(F, FLOAT,    GxB, CMPLX,     JOIN,   DIO_COMPLEX(x, y))

#define DIO_COMPARISON_FORMULAS(X, F) \
    X(F, NOT_BOOL, GrB, EQ,      COMPARISON, x == y) \
    X(F, NOT_BOOL, GrB, NE,      COMPARISON, x != y) \
    X(F, REAL,     GrB, GT,      COMPARISON, x > y) \
    X(F, REAL,     GrB, LT,      COMPARISON, x < y) \
    X(F, REAL,     GrB, GE,      COMPARISON, x >= y) \
    X(F, REAL,     GrB, LE,      COMPARISON, x <= y) \
    X(F, NOT_BOOL, GxB, ISEQ,    BINARY,     x == y) \
    X(F, NOT_BOOL, GxB, ISNE,    BINARY,     x != y) \
    X(F, NUMBER,   GxB, ISGT,    BINARY,     x > y) \
    X(F, NUMBER,   GxB, ISLT,    BINARY,     x < y) \
    X(F, NUMBER,   GxB, ISGE,    BINARY,     x >= y) \
    X(F, NUMBER,   GxB, ISLE,    BINARY,     x <= y) \
    X(F, ALL,      GrB, VALUEEQ, VALUE_TEST, x == y) \
    X(F, ALL,      GrB, VALUENE, VALUE_TEST, x != y) \
    X(F, REAL,     GrB, VALUEGT, VALUE_TEST, x > y) \
    X(F, REAL,     GrB, VALUELT, VALUE_TEST, x < y) \
    X(F, REAL,     GrB, VALUEGE, VALUE_TEST, x >= y) \
    X(F, REAL,     GrB, VALUELE, VALUE_TEST, x <= y)

#define DIO_UNARY_FORMULAS(X, F) \
    X(F, ALL,      GrB, IDENTITY, UNARY,    x) \
    X(F, ALL,      GxB, ONE,      CONSTANT, 1) \
    X(F, INTEGER,  GrB, AINV,     UNARY,    0 - (uint64_t)x) \
    X(F, INEXACT,  GrB, AINV,     UNARY,    -x) \
    X(F, INTEGER,  GrB, MINV,     UNARY,    x ? 1 / x : DIO_HIGHEST(Z)) \
    X(F, INEXACT,  GrB, MINV,     UNARY,    (Z)1 / x) \
    X(F, SIGNED,   GrB, ABS,      UNARY,    x < 0 ? (Z)(0 - (uint64_t)x) : x) \
    X(F, UNSIGNED, GrB, ABS,      UNARY,    x) \
    X(F, FLOAT,    GrB, ABS,      UNARY,    fabs(x)) \
    X(F, PLAIN,    GrB, LNOT,     UNARY,    !x) \
    X(F, NUMBER,   GxB, LNOT,     UNARY,    x == 0) \
    X(F, INTEGER,  GrB, BNOT,     UNARY,    ~x) \
    X(F, INEXACT,  GxB, SQRT,     UNARY,    sqrt(x)) \
    X(F, INEXACT,  GxB, EXP,      UNARY,    exp(x)) \
    X(F, INEXACT,  GxB, LOG,      UNARY,    log(x)) \
    X(F, INEXACT,  GxB, SIN,      UNARY,    sin(x)) \
    X(F, INEXACT,  GxB, COS,      UNARY,    cos(x)) \
    X(F, INEXACT,  GxB, TAN,      UNARY,    tan(x)) \
    X(F, INEXACT,  GxB, ASIN,     UNARY,    asin(x)) \
    X(F, INEXACT,  GxB, ACOS,     UNARY,    acos(x)) \
    X(F, INEXACT,  GxB, ATAN,     UNARY,    atan(x)) \
    X(F, INEXACT,  GxB, SINH,     UNARY,    sinh(x)) \
    X(F, INEXACT,  GxB, COSH,     UNARY,    cosh(x)) \
    X(F, INEXACT,  GxB, TANH,     UNARY,    tanh(x)) \
    X(F, INEXACT,  GxB, ASINH,    UNARY,    asinh(x)) \
    X(F, INEXACT,  GxB, ACOSH,    UNARY,    acosh(x)) \
    X(F, INEXACT,  GxB, ATANH,    UNARY,    atanh(x)) \
    X(F, FLOAT,    GxB, EXP2,     UNARY,    exp2(x)) \
    X(F, FLOAT,    GxB, EXPM1,    UNARY,    expm1(x)) \
    X(F, FLOAT,    GxB, LOG2,     UNARY,    log2(x)) \
    X(F, FLOAT,    GxB, LOG10,    UNARY,    log10(x)) \
    X(F, FLOAT,    GxB, LOG1P,    UNARY,    log1p(x)) \
    X(F, FLOAT,    GxB, SIGNUM,   UNARY,    isnan(x) ? x : (Z)((x > 0) - (x < 0))) \
    X(F, FLOAT,    GxB, CEIL,     UNARY,    ceil(x)) \
    X(F, FLOAT,    GxB, FLOOR,    UNARY,    floor(x)) \
    X(F, FLOAT,    GxB, ROUND,    UNARY,    round(x)) \
    X(F, FLOAT,    GxB, TRUNC,    UNARY,    trunc(x)) \
    X(F, FLOAT,    GxB, ISINF,    TEST,     isinf(x)) \
    X(F, FLOAT,    GxB, ISNAN,    TEST,     isnan(x)) \
    X(F, FLOAT,    GxB, ISFINITE, TEST,     isfinite(x)) \
    X(F, FLOAT,    GxB, CBRT,     UNARY,    cbrt(x)) \
    X(F, FLOAT,    GxB, LGAMMA,   UNARY,    lgamma(x)) \
    X(F, FLOAT,    GxB, TGAMMA,   UNARY,    tgamma(x)) \
    X(F, FLOAT,    GxB, ERF,      UNARY,    erf(x)) \
    X(F, FLOAT,    GxB, ERFC,     UNARY,    erfc(x)) \
    X(F, FLOAT,    GxB, FREXPX,   UNARY,    x != 0 && isfinite(x) ? \
                                            ldexp(x, -1 - (int)logb(x)) : x) \
    X(F, FLOAT,    GxB, FREXPE,   UNARY,    x != 0 && isfinite(x) ? logb(x) + 1 : 0) \
    X(F, COMPLEX,  GxB, EXP2,     UNARY,    dio_complex_power(2, x)) \
    X(F, COMPLEX,  GxB, EXPM1,    UNARY,    exp((GxB_FC64_t)x) - 1) \
    X(F, COMPLEX,  GxB, LOG2,     UNARY,    log(x) / M_LN2) \
    X(F, COMPLEX,  GxB, LOG10,    UNARY,    log(x) / M_LN10) \
    X(F, COMPLEX,  GxB, LOG1P,    UNARY,    log((GxB_FC64_t)x + 1)) \
    X(F, COMPLEX,  GxB, SIGNUM,   UNARY,    x == (Z)0 ? (Z)0 : \
                                            DIO_COMPLEX(creal(x) / fabs(x), cimag(x) / fabs(x))) \
    X(F, COMPLEX,  GxB, CEIL,     UNARY,    DIO_COMPLEX(ceil(creal(x)), ceil(cimag(x)))) \
    X(F, COMPLEX,  GxB, FLOOR,    UNARY,    DIO_COMPLEX(floor(creal(x)), floor(cimag(x)))) \
    X(F, COMPLEX,  GxB, ROUND,    UNARY,    DIO_COMPLEX(round(creal(x)), round(cimag(x)))) \
    X(F, COMPLEX,  GxB, TRUNC,    UNARY,    DIO_COMPLEX(trunc(creal(x)), trunc(cimag(x)))) \
    X(F, COMPLEX,  GxB, ISINF,    TEST,     isinf(creal(x)) || isinf(cimag(x))) \
    X(F, COMPLEX,  GxB, ISNAN,    TEST,     isnan(creal(x)) || isnan(cimag(x))) \
    X(F, COMPLEX,  GxB, ISFINITE, TEST,     isfinite(creal(x)) && isfinite(cimag(x))) \
    X(F, COMPLEX,  GxB, CONJ,     UNARY,    conj(x)) \
    X(F, COMPLEX,  GxB, ABS,      PART,     fabs(x)) \
    X(F, COMPLEX,  GxB, CREAL,    PART,     creal(x)) \
    X(F, COMPLEX,  GxB, CIMAG,    PART,     cimag(x)) \
    X(F, COMPLEX,  GxB, CARG,     PART,     atan2(cimag(x), creal(x)))

/* The tests subtract positions, which cannot overflow as adding y could. */
#define DIO_POSITIONAL_FORMULAS(X, F) \
    X(F, INDEX, GxB, POSITIONI,     POSITION,        ix) \
    X(F, INDEX, GxB, POSITIONI1,    POSITION,        ix + 1) \
    X(F, INDEX, GxB, POSITIONJ,     POSITION,        jx) \
    X(F, INDEX, GxB, POSITIONJ1,    POSITION,        jx + 1) \
    X(F, INDEX, GxB, FIRSTI,        FIRST_POSITION,  ix) \
    X(F, INDEX, GxB, FIRSTI1,       FIRST_POSITION,  ix + 1) \
    X(F, INDEX, GxB, FIRSTJ,        FIRST_POSITION,  jx) \
    X(F, INDEX, GxB, FIRSTJ1,       FIRST_POSITION,  jx + 1) \
    X(F, INDEX, GxB, SECONDI,       SECOND_POSITION, iy) \
    X(F, INDEX, GxB, SECONDI1,      SECOND_POSITION, iy + 1) \
    X(F, INDEX, GxB, SECONDJ,       SECOND_POSITION, jy) \
    X(F, INDEX, GxB, SECONDJ1,      SECOND_POSITION, jy + 1) \
    X(F, INDEX, GrB, ROWINDEX,      OFFSET,          ix + (uint64_t)y) \
    X(F, INDEX, GrB, COLINDEX,      OFFSET,          jx + (uint64_t)y) \
    X(F, INDEX, GrB, DIAGINDEX,     OFFSET,          jx - ix - (uint64_t)y) \
    X(F, INDEX, GxB, FLIPDIAGINDEX, OFFSET,          ix - jx - (uint64_t)y) \
    X(F, PLAIN, GrB, TRIL,          POSITION_TEST,   jx - ix <= y) \
    X(F, PLAIN, GrB, TRIU,          POSITION_TEST,   jx - ix >= y) \
    X(F, PLAIN, GrB, DIAG,          POSITION_TEST,   jx - ix == y) \
    X(F, PLAIN, GrB, OFFDIAG,       POSITION_TEST,   jx - ix != y) \
    X(F, PLAIN, GrB, COLLE,         POSITION_TEST,   jx <= y) \
    X(F, PLAIN, GrB, COLGT,         POSITION_TEST,   jx > y) \
    X(F, PLAIN, GrB, ROWLE,         POSITION_TEST,   ix <= y) \
    X(F, PLAIN, GrB, ROWGT,         POSITION_TEST,   ix > y) \
    X(F, PLAIN, GxB, NONZOMBIE,     POSITION_TEST,   1)

/* On bool, these are other names for operators above. */
#define DIO_BOOL_SYNONYMS(X) \
    X(GrB, AINV,   UNARY,    IDENTITY) \
    X(GrB, ABS,    UNARY,    IDENTITY) \
    X(GrB, MINV,   CONSTANT, ONE) \
    X(GrB, MIN,    BINARY,   LAND) \
    X(GrB, TIMES,  BINARY,   LAND) \
    X(GrB, MAX,    BINARY,   LOR) \
    X(GrB, PLUS,   BINARY,   LOR) \
    X(GrB, MINUS,  BINARY,   LXOR) \
    X(GxB, RMINUS, BINARY,   LXOR) \
    X(GrB, NE,     BINARY,   LXOR) \
    X(GxB, ISNE,   BINARY,   LXOR) \
    X(GxB, ISEQ,   BINARY,   LXNOR) \
    X(GrB, DIV,    FIRST,    FIRST) \
    X(GxB, RDIV,   SECOND,   SECOND) \
    X(GxB, ISGT,   BINARY,   GT) \
    X(GxB, ISLT,   BINARY,   LT) \
    X(GxB, ISGE,   BINARY,   GE) \
    X(GxB, ISLE,   BINARY,   LE) \
    X(GxB, POW,    BINARY,   GE)

/* clang-format on */

#endif
