/* What a general kernel is told at run time, where a special one is compiled for it. */
#ifndef DIO_COMMON_GENERAL_ARGUMENTS_H
#define DIO_COMMON_GENERAL_ARGUMENTS_H

#include "algebra/tables.h"
#include "common/arguments.h"

/* Each kernel file has two general forms, and DIO_GENERAL is the number of the one being compiled.
 * The compact form holds a value in one 64-bit word and an index in 32 bits, and leaves out the
 * rare operators. The complete form holds a value in two words, and does everything. */
enum { DIO_COMPACT = 1, DIO_COMPLETE = 2 };

/* Some products also have typed forms (typed.cuh), each for one type and one monoid. */
enum { DIO_TYPED_FP32, DIO_TYPED_FP64, DIO_TYPED_INT32, DIO_TYPED_INT64, DIO_TYPED_TYPES };
/* The number of such a form is one of those plus one of these. */
enum { DIO_PLUS_FORMS = 3, DIO_MIN_FORMS = DIO_PLUS_FORMS + DIO_TYPED_TYPES };

/* ---- Formulas: the built-in operators, numbered without gaps ---- */

#define DIO_FORMULA_NAME(symbol, NAME, T, ...) DIO_FORMULA_##NAME##_##T,
enum { DIO_EACH_OPERATOR(DIO_FORMULA_NAME) DIO_FORMULA_COUNT };

/* The type of an operand that is not there. */
enum { DIO_NONE = DIO_USER_TYPE };

enum {
    DIO_UNARY_FORMULA = 1,
    DIO_BINARY_FORMULA = 2,
    DIO_INDEX_UNARY_FORMULA = 4,
    DIO_MONOID_FORMULA = 8, /* which is binary too */
    DIO_EVERY_FORMULA = 15
};

#define DIO_IS_COMPLEX(code) ((int)(code) == DIO_FC32 || (int)(code) == DIO_FC64)
#define DIO_IS_AMONG(opcode, first, last) ((opcode) >= (first) && (opcode) <= (last))

#define DIO_NEEDS_HOST(opcode, z_code) \
    (DIO_IS_AMONG(opcode, DIO_POW, DIO_ATANH) && DIO_IS_COMPLEX(z_code))
/* These take long to compile, and many registers. */
#define DIO_IS_RARE(opcode, code)                                         \
    (DIO_IS_COMPLEX(code) || DIO_IS_AMONG(opcode, DIO_BGET, DIO_CMPLX) || \
     DIO_IS_AMONG(opcode, DIO_CBRT, DIO_ATANH))
/* IDENTITY also serves as a test of whether an entry is true. */
#define DIO_KINDS(opcode, kind)                                                \
    (DIO_##kind##_FORMULA | ((opcode) <= DIO_BXNOR ? DIO_MONOID_FORMULA : 0) | \
     ((opcode) == DIO_IDENTITY ? DIO_INDEX_UNARY_FORMULA : 0))
/* A monoid on another binary operator needs the complete form. */
#define DIO_MONOID_KINDS(form) ((form) == DIO_COMPACT ? DIO_MONOID_FORMULA : DIO_BINARY_FORMULA)

/* ---- The names that a variant's items may have ---- */

/* clang-format off */
#define DIO_GENERAL_MATRICES(X) \
    X(Target) X(Source) X(Left) X(Right) X(Other) X(MaskMatrix) X(LeftFill) X(RightFill)
/* With the formulas that each may be. A kernel holds the code of all of those. */
#define DIO_GENERAL_FUNCTIONS(X) \
    X(Function, DIO_EVERY_FORMULA) X(Keep, DIO_INDEX_UNARY_FORMULA) \
    X(Multiply, DIO_BINARY_FORMULA) X(Combine, DIO_BINARY_FORMULA) X(Compare, DIO_BINARY_FORMULA)
/* A number that is not here only tunes a special kernel. */
#define DIO_GENERAL_NUMBERS(X) \
    X(ALIGNED_RUNS) X(BY_COLUMN) X(COMPLEMENTED) X(COUNTS) X(DRIVER) X(HOT_COLUMNS) \
    X(IN_ANY_ORDER) X(IN_PLACE) X(LANES) X(LONE) X(METHOD) X(PAIRED) X(THREADS) X(WIDE_SLOTS)
/* clang-format on */

#define DIO_MATRIX_ITEM(Name) DIO_ITEM_##Name,
#define DIO_FUNCTION_ITEM(Name, kinds) DIO_ITEM_##Name,
enum { DIO_GENERAL_MATRICES(DIO_MATRIX_ITEM) DIO_MATRIX_ITEMS };
enum { DIO_GENERAL_FUNCTIONS(DIO_FUNCTION_ITEM) DIO_FUNCTION_ITEMS };
enum { DIO_GENERAL_NUMBERS(DIO_MATRIX_ITEM) DIO_NUMBER_ITEMS };

/* ---- Facts ---- */

/* The types of the matrices, of the functions' results, and of the monoid, which is called Add. */
enum {
    DIO_FIRST_RESULT_TYPE = DIO_MATRIX_ITEMS,
    DIO_MONOID_TYPE = DIO_FIRST_RESULT_TYPE + DIO_FUNCTION_ITEMS,
    DIO_TYPE_ITEMS
};

typedef struct {
    int code, size;
} dio_type_facts;

/* x and y are the kernel's. */
typedef struct {
    int formula;
    int x_code, y_code;     /* DIO_NONE for an operand that is not read */
    int copied_x, copied_y; /* the code of the operand that is the result, or DIO_NONE */
    int exists, swapped, transposed, reads_positions, reads_y_position;
} dio_function_facts;

typedef struct {
    uint64_t neutral[DIO_COMPLETE], terminal[DIO_COMPLETE];
    int formula;
    int is_any, is_plus, has_terminal;
} dio_monoid_facts;

/* A general module's one variable, in constant memory. Items that a variant lacks are zero. */
typedef struct {
    dio_type_facts types[DIO_TYPE_ITEMS];
    int layouts[DIO_MATRIX_ITEMS];
    int numbers[DIO_NUMBER_ITEMS];
    dio_function_facts functions[DIO_FUNCTION_ITEMS];
    dio_monoid_facts monoid;
} dio_variant_facts;

#endif
