/* The built-in types, operators, monoids and semirings.
 *
 * Most come in families with a member for each of several types. The suffix is the type of the
 * operands. */

/* DxB_FLOAT(GxB_SQRT_) stands for GxB_SQRT_FP32 and GxB_SQRT_FP64, and so on. */
#define DxB_UNSIGNED(f) f##UINT8, f##UINT16, f##UINT32, f##UINT64
#define DxB_INTEGER(f) f##INT8, f##INT16, f##INT32, f##INT64, DxB_UNSIGNED(f)
#define DxB_INDEX(f) f##INT32, f##INT64
#define DxB_FLOAT(f) f##FP32, f##FP64
#define DxB_COMPLEX(f) f##FC32, f##FC64
#define DxB_INEXACT(f) DxB_FLOAT(f), DxB_COMPLEX(f)
#define DxB_NUMBER(f) DxB_INTEGER(f), DxB_FLOAT(f)
#define DxB_REAL(f) f##BOOL, DxB_NUMBER(f)
#define DxB_ALL(f) DxB_REAL(f), DxB_COMPLEX(f)
/* GrB_ for the real types and GxB_ for the complex ones. */
#define DxB_STANDARD(f) DxB_REAL(GrB##f), DxB_COMPLEX(GxB##f)

extern GrB_Type DxB_STANDARD(_);

/* ---- Unary operators ---- */

extern GrB_UnaryOp DxB_STANDARD(_IDENTITY_), DxB_STANDARD(_AINV_), DxB_STANDARD(_MINV_),
    DxB_STANDARD(_ABS_), DxB_REAL(GxB_ABS_), DxB_ALL(GxB_ONE_), GrB_LNOT, DxB_REAL(GxB_LNOT_),
    DxB_INTEGER(GrB_BNOT_);
extern GrB_UnaryOp DxB_INEXACT(GxB_SQRT_), DxB_INEXACT(GxB_EXP_), DxB_INEXACT(GxB_EXP2_),
    DxB_INEXACT(GxB_EXPM1_), DxB_INEXACT(GxB_LOG_), DxB_INEXACT(GxB_LOG2_), DxB_INEXACT(GxB_LOG10_),
    DxB_INEXACT(GxB_LOG1P_);
extern GrB_UnaryOp DxB_INEXACT(GxB_SIN_), DxB_INEXACT(GxB_COS_), DxB_INEXACT(GxB_TAN_),
    DxB_INEXACT(GxB_ASIN_), DxB_INEXACT(GxB_ACOS_), DxB_INEXACT(GxB_ATAN_), DxB_INEXACT(GxB_SINH_),
    DxB_INEXACT(GxB_COSH_), DxB_INEXACT(GxB_TANH_), DxB_INEXACT(GxB_ASINH_),
    DxB_INEXACT(GxB_ACOSH_), DxB_INEXACT(GxB_ATANH_);
extern GrB_UnaryOp DxB_INEXACT(GxB_SIGNUM_), DxB_INEXACT(GxB_CEIL_), DxB_INEXACT(GxB_FLOOR_),
    DxB_INEXACT(GxB_ROUND_), DxB_INEXACT(GxB_TRUNC_), DxB_INEXACT(GxB_ISINF_),
    DxB_INEXACT(GxB_ISNAN_), DxB_INEXACT(GxB_ISFINITE_);
extern GrB_UnaryOp DxB_FLOAT(GxB_LGAMMA_), DxB_FLOAT(GxB_TGAMMA_), DxB_FLOAT(GxB_ERF_),
    DxB_FLOAT(GxB_ERFC_), DxB_FLOAT(GxB_CBRT_), DxB_FLOAT(GxB_FREXPX_), DxB_FLOAT(GxB_FREXPE_);
extern GrB_UnaryOp DxB_COMPLEX(GxB_CONJ_), DxB_COMPLEX(GxB_CREAL_), DxB_COMPLEX(GxB_CIMAG_),
    DxB_COMPLEX(GxB_CARG_);
/* The entry's row or column, counted from 0 or from 1. The suffix is the type of the result. */
extern GrB_UnaryOp DxB_INDEX(GxB_POSITIONI_), DxB_INDEX(GxB_POSITIONI1_), DxB_INDEX(GxB_POSITIONJ_),
    DxB_INDEX(GxB_POSITIONJ1_);

/* ---- Binary operators ---- */

/* PAIR and ONEB give 1, ANY either operand; RMINUS and RDIV swap their operands. */
extern GrB_BinaryOp DxB_STANDARD(_FIRST_), DxB_STANDARD(_SECOND_), DxB_STANDARD(_ONEB_),
    DxB_ALL(GxB_PAIR_), DxB_ALL(GxB_ANY_), DxB_REAL(GrB_MIN_), DxB_REAL(GrB_MAX_),
    DxB_STANDARD(_PLUS_), DxB_STANDARD(_MINUS_), DxB_STANDARD(_TIMES_), DxB_STANDARD(_DIV_),
    DxB_ALL(GxB_RMINUS_), DxB_ALL(GxB_RDIV_), DxB_ALL(GxB_POW_);
/* These comparisons give a bool, */
extern GrB_BinaryOp DxB_STANDARD(_EQ_), DxB_STANDARD(_NE_), DxB_REAL(GrB_GT_), DxB_REAL(GrB_LT_),
    DxB_REAL(GrB_GE_), DxB_REAL(GrB_LE_);
/* and these 1 or 0 in the type of the operands. */
extern GrB_BinaryOp DxB_ALL(GxB_ISEQ_), DxB_ALL(GxB_ISNE_), DxB_REAL(GxB_ISGT_),
    DxB_REAL(GxB_ISLT_), DxB_REAL(GxB_ISGE_), DxB_REAL(GxB_ISLE_), DxB_REAL(GxB_LOR_),
    DxB_REAL(GxB_LAND_), DxB_REAL(GxB_LXOR_), GrB_LOR, GrB_LAND, GrB_LXOR, GrB_LXNOR;
/* BGET, BSET and BCLR number bits from 1. BSHIFT shifts left by an int8_t, or right if negative. */
extern GrB_BinaryOp DxB_INTEGER(GrB_BOR_), DxB_INTEGER(GrB_BAND_), DxB_INTEGER(GrB_BXOR_),
    DxB_INTEGER(GrB_BXNOR_), DxB_INTEGER(GxB_BGET_), DxB_INTEGER(GxB_BSET_), DxB_INTEGER(GxB_BCLR_),
    DxB_INTEGER(GxB_BSHIFT_);
extern GrB_BinaryOp DxB_FLOAT(GxB_ATAN2_), DxB_FLOAT(GxB_HYPOT_), DxB_FLOAT(GxB_FMOD_),
    DxB_FLOAT(GxB_REMAINDER_), DxB_FLOAT(GxB_LDEXP_), DxB_FLOAT(GxB_COPYSIGN_),
    DxB_FLOAT(GxB_CMPLX_);
/* The row or column of the first or second operand, counted from 0 or from 1. */
#define DxB_POSITIONAL(f)                                                                         \
    DxB_INDEX(f##FIRSTI_), DxB_INDEX(f##FIRSTI1_), DxB_INDEX(f##FIRSTJ_), DxB_INDEX(f##FIRSTJ1_), \
        DxB_INDEX(f##SECONDI_), DxB_INDEX(f##SECONDI1_), DxB_INDEX(f##SECONDJ_),                  \
        DxB_INDEX(f##SECONDJ1_)
extern GrB_BinaryOp DxB_POSITIONAL(GxB_);
/* For build alone: of several tuples at one place, the last is kept. */
extern GrB_BinaryOp GxB_IGNORE_DUP;

/* ---- Index-unary operators, of a value x at (i, j) and a scalar y ---- */

/* i + y, j + y, j - (i + y) and i - (j + y) */
extern GrB_IndexUnaryOp DxB_INDEX(GrB_ROWINDEX_), DxB_INDEX(GrB_COLINDEX_),
    DxB_INDEX(GrB_DIAGINDEX_), DxB_INDEX(GxB_FLIPDIAGINDEX_);
/* j <= i + y, j >= i + y, j == i + y and j != i + y */
extern GrB_IndexUnaryOp GrB_TRIL, GrB_TRIU, GrB_DIAG, GrB_OFFDIAG;
/* j <= y, j > y, i <= y and i > y */
extern GrB_IndexUnaryOp GrB_COLLE, GrB_COLGT, GrB_ROWLE, GrB_ROWGT;
/* x == y, x != y and so on */
extern GrB_IndexUnaryOp DxB_STANDARD(_VALUEEQ_), DxB_STANDARD(_VALUENE_), DxB_REAL(GrB_VALUEGT_),
    DxB_REAL(GrB_VALUELT_), DxB_REAL(GrB_VALUEGE_), DxB_REAL(GrB_VALUELE_);
extern GrB_IndexUnaryOp GxB_NONZOMBIE; /* always true */

/* ---- Monoids ---- */

extern GrB_Monoid DxB_NUMBER(GrB_MIN_MONOID_), DxB_NUMBER(GrB_MAX_MONOID_),
    DxB_NUMBER(GrB_PLUS_MONOID_), DxB_NUMBER(GrB_TIMES_MONOID_), GrB_LOR_MONOID_BOOL,
    GrB_LAND_MONOID_BOOL, GrB_LXOR_MONOID_BOOL, GrB_LXNOR_MONOID_BOOL;

/* In the extensions' names the type comes before the word: GxB_ANY_FP64_MONOID. */
#define DxB_UNSIGNED_MONOIDS(f) \
    f##UINT8_MONOID, f##UINT16_MONOID, f##UINT32_MONOID, f##UINT64_MONOID
#define DxB_NUMBER_MONOIDS(f)                                                                   \
    f##INT8_MONOID, f##INT16_MONOID, f##INT32_MONOID, f##INT64_MONOID, DxB_UNSIGNED_MONOIDS(f), \
        f##FP32_MONOID, f##FP64_MONOID
#define DxB_FIELD_MONOIDS(f) DxB_NUMBER_MONOIDS(f), f##FC32_MONOID, f##FC64_MONOID
extern GrB_Monoid DxB_NUMBER_MONOIDS(GxB_MIN_), DxB_NUMBER_MONOIDS(GxB_MAX_),
    DxB_FIELD_MONOIDS(GxB_PLUS_), DxB_FIELD_MONOIDS(GxB_TIMES_), DxB_FIELD_MONOIDS(GxB_ANY_),
    DxB_UNSIGNED_MONOIDS(GxB_BOR_), DxB_UNSIGNED_MONOIDS(GxB_BAND_),
    DxB_UNSIGNED_MONOIDS(GxB_BXOR_),
    DxB_UNSIGNED_MONOIDS(GxB_BXNOR_), GxB_ANY_BOOL_MONOID, GxB_LOR_BOOL_MONOID,
    GxB_LAND_BOOL_MONOID, GxB_LXOR_BOOL_MONOID, GxB_LXNOR_BOOL_MONOID, GxB_EQ_BOOL_MONOID;

/* ---- Semirings, named for their monoid and then their multiplier ---- */

extern GrB_Semiring DxB_NUMBER(GrB_PLUS_TIMES_SEMIRING_), DxB_NUMBER(GrB_PLUS_MIN_SEMIRING_),
    DxB_NUMBER(GrB_MIN_PLUS_SEMIRING_), DxB_NUMBER(GrB_MIN_TIMES_SEMIRING_),
    DxB_NUMBER(GrB_MIN_FIRST_SEMIRING_), DxB_NUMBER(GrB_MIN_SECOND_SEMIRING_),
    DxB_NUMBER(GrB_MIN_MAX_SEMIRING_), DxB_NUMBER(GrB_MAX_PLUS_SEMIRING_),
    DxB_NUMBER(GrB_MAX_TIMES_SEMIRING_), DxB_NUMBER(GrB_MAX_FIRST_SEMIRING_),
    DxB_NUMBER(GrB_MAX_SECOND_SEMIRING_),
    DxB_NUMBER(GrB_MAX_MIN_SEMIRING_), GrB_LOR_LAND_SEMIRING_BOOL, GrB_LAND_LOR_SEMIRING_BOOL,
    GrB_LXOR_LAND_SEMIRING_BOOL, GrB_LXNOR_LOR_SEMIRING_BOOL;

/* The multipliers that go with each kind of monoid. */
#define DxB_ARITHMETIC(types, f)                                                             \
    types(f##FIRST_), types(f##SECOND_), types(f##PAIR_), types(f##PLUS_), types(f##MINUS_), \
        types(f##RMINUS_), types(f##TIMES_), types(f##DIV_), types(f##RDIV_)
#define DxB_NUMERIC(f)                                                                             \
    DxB_ARITHMETIC(DxB_NUMBER, f), DxB_NUMBER(f##MIN_), DxB_NUMBER(f##MAX_), DxB_NUMBER(f##ISEQ_), \
        DxB_NUMBER(f##ISNE_), DxB_NUMBER(f##ISGT_), DxB_NUMBER(f##ISLT_), DxB_NUMBER(f##ISGE_),    \
        DxB_NUMBER(f##ISLE_), DxB_NUMBER(f##LOR_), DxB_NUMBER(f##LAND_), DxB_NUMBER(f##LXOR_),     \
        DxB_POSITIONAL(f)
#define DxB_LOGICAL(f)                                                                    \
    f##FIRST_BOOL, f##SECOND_BOOL, f##PAIR_BOOL, f##LOR_BOOL, f##LAND_BOOL, f##LXOR_BOOL, \
        DxB_REAL(f##EQ_), DxB_NUMBER(f##NE_), DxB_REAL(f##GT_), DxB_REAL(f##LT_),         \
        DxB_REAL(f##GE_), DxB_REAL(f##LE_)
#define DxB_BITWISE(f) \
    DxB_UNSIGNED(f##BOR_), DxB_UNSIGNED(f##BAND_), DxB_UNSIGNED(f##BXOR_), DxB_UNSIGNED(f##BXNOR_)

extern GrB_Semiring DxB_NUMERIC(GxB_MIN_), DxB_NUMERIC(GxB_MAX_), DxB_NUMERIC(GxB_PLUS_),
    DxB_NUMERIC(GxB_TIMES_), DxB_NUMERIC(GxB_ANY_);
extern GrB_Semiring DxB_ARITHMETIC(DxB_COMPLEX, GxB_PLUS_), DxB_ARITHMETIC(DxB_COMPLEX, GxB_TIMES_),
    DxB_ARITHMETIC(DxB_COMPLEX, GxB_ANY_);
extern GrB_Semiring DxB_LOGICAL(GxB_LOR_), DxB_LOGICAL(GxB_LAND_), DxB_LOGICAL(GxB_LXOR_),
    DxB_LOGICAL(GxB_EQ_), DxB_LOGICAL(GxB_ANY_);
extern GrB_Semiring DxB_BITWISE(GxB_BOR_), DxB_BITWISE(GxB_BAND_), DxB_BITWISE(GxB_BXOR_),
    DxB_BITWISE(GxB_BXNOR_);

#undef DxB_UNSIGNED
#undef DxB_INTEGER
#undef DxB_INDEX
#undef DxB_FLOAT
#undef DxB_COMPLEX
#undef DxB_INEXACT
#undef DxB_NUMBER
#undef DxB_REAL
#undef DxB_ALL
#undef DxB_STANDARD
#undef DxB_POSITIONAL
#undef DxB_UNSIGNED_MONOIDS
#undef DxB_NUMBER_MONOIDS
#undef DxB_FIELD_MONOIDS
#undef DxB_ARITHMETIC
#undef DxB_NUMERIC
#undef DxB_LOGICAL
#undef DxB_BITWISE
