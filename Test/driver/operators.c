/* Choosing operators, monoids and semirings, and finding the library's handles for them. */
#include "driver/driver.h"
#include "model/user_operators.h"

#include <stdlib.h>

/* Each pair has one with C definitions, then one without. */
GrB_Type user_types[2];
static GrB_UnaryOp turn[2];
static GrB_BinaryOp add[2], mix[2], less[2], bound_weigh;
static GrB_IndexUnaryOp test[2];
static GrB_Monoid sum[2];
static GxB_IndexBinaryOp unbound_weigh;

/* The addresses of an operator's handles, by type. `p` and `s` surround the type's name. */
#define ONE(type, p, s) [T_##type] = &p##type##s
#define UNSIGNED(p, s) ONE(UINT8, p, s), ONE(UINT16, p, s), ONE(UINT32, p, s), ONE(UINT64, p, s)
#define INDICES(p, s) ONE(INT32, p, s), ONE(INT64, p, s)
#define INTEGERS(p, s) UNSIGNED(p, s), ONE(INT8, p, s), ONE(INT16, p, s), INDICES(p, s)
#define FLOATS(p, s) ONE(FP32, p, s), ONE(FP64, p, s)
#define NUMBERS(p, s) INTEGERS(p, s), FLOATS(p, s)
#define REALS(p, s) ONE(BOOL, p, s), NUMBERS(p, s)
#define COMPLEXES(p, s) ONE(FC32, p, s), ONE(FC64, p, s)
#define EVERY(name) REALS(GrB_##name##_, ), COMPLEXES(GxB_##name##_, )
#define EVERY_EXTENDED(name) REALS(GxB_##name##_, ), COMPLEXES(GxB_##name##_, )
#define USERS(pair) [T_USER] = &pair[0], [T_OPAQUE] = &pair[1]
#define ROW(roles, code, ...) {roles, OP_##code, #code, {__VA_ARGS__}},

enum { PLAIN = BINARY | ACCUMULATOR, INDEXED = INDEX_UNARY | SELECTOR };

typedef struct {
    int roles;
    opcode code;
    const char *name;
    const void *handles[TYPE_COUNT];
} family;

/* clang-format off */
static const family families[] = {
    ROW(UNARY, IDENTITY, EVERY(IDENTITY))
    ROW(UNARY, AINV, EVERY(AINV))
    ROW(UNARY, MINV, REALS(GrB_MINV_, ))
    ROW(UNARY, ABS, REALS(GrB_ABS_, ))
    ROW(UNARY, LNOT, REALS(GxB_LNOT_, ))
    ROW(UNARY, BNOT, INTEGERS(GrB_BNOT_, ))
    ROW(UNARY, ONE, EVERY_EXTENDED(ONE))
    ROW(UNARY, FLOOR, FLOATS(GxB_FLOOR_, ))
    ROW(UNARY, CONJ, COMPLEXES(GxB_CONJ_, ))
    ROW(UNARY, FIRSTI, INDICES(GxB_POSITIONI_, ))
    ROW(UNARY, FIRSTI1, INDICES(GxB_POSITIONI1_, ))
    ROW(UNARY, FIRSTJ, INDICES(GxB_POSITIONJ_, ))
    ROW(UNARY, FIRSTJ1, INDICES(GxB_POSITIONJ1_, ))
    ROW(UNARY, TRIPLE_TURN, USERS(turn))

    ROW(PLAIN, FIRST, EVERY(FIRST))
    ROW(PLAIN, SECOND, EVERY(SECOND))
    ROW(PLAIN, PAIR, EVERY(ONEB))
    ROW(PLAIN, ANY, EVERY_EXTENDED(ANY))
    ROW(PLAIN, PLUS, EVERY(PLUS))
    ROW(PLAIN, MINUS, EVERY(MINUS))
    ROW(PLAIN, RMINUS, EVERY_EXTENDED(RMINUS))
    ROW(PLAIN, TIMES, EVERY(TIMES))
    ROW(PLAIN, DIV, REALS(GrB_DIV_, ))
    ROW(PLAIN, RDIV, REALS(GxB_RDIV_, ))
    ROW(PLAIN, MIN, REALS(GrB_MIN_, ))
    ROW(PLAIN, MAX, REALS(GrB_MAX_, ))
    ROW(PLAIN, LOR, REALS(GxB_LOR_, ))
    ROW(PLAIN, LAND, REALS(GxB_LAND_, ))
    ROW(PLAIN, LXOR, REALS(GxB_LXOR_, ))
    ROW(PLAIN, BOR, INTEGERS(GrB_BOR_, ))
    ROW(PLAIN, BAND, INTEGERS(GrB_BAND_, ))
    ROW(PLAIN, BXOR, INTEGERS(GrB_BXOR_, ))
    ROW(PLAIN, BXNOR, INTEGERS(GrB_BXNOR_, ))
    ROW(PLAIN, ISEQ, EVERY_EXTENDED(ISEQ))
    ROW(PLAIN, ISLT, REALS(GxB_ISLT_, ))
    ROW(PLAIN, EQ, EVERY(EQ))
    ROW(PLAIN, NE, EVERY(NE))
    ROW(PLAIN | ORDER, GT, REALS(GrB_GT_, ))
    ROW(PLAIN | ORDER, LT, REALS(GrB_LT_, ))
    ROW(PLAIN, GE, REALS(GrB_GE_, ))
    ROW(PLAIN, LE, REALS(GrB_LE_, ))
    ROW(PLAIN, TRIPLE_ADD, USERS(add))
    ROW(PLAIN, TRIPLE_MIX, USERS(mix))
    ROW(ORDER, TRIPLE_LESS, USERS(less))
    ROW(BINARY, FIRSTI, INDICES(GxB_FIRSTI_, ))
    ROW(BINARY, FIRSTI1, INDICES(GxB_FIRSTI1_, ))
    ROW(BINARY, FIRSTJ, INDICES(GxB_FIRSTJ_, ))
    ROW(BINARY, FIRSTJ1, INDICES(GxB_FIRSTJ1_, ))
    ROW(BINARY, SECONDI, INDICES(GxB_SECONDI_, ))
    ROW(BINARY, SECONDI1, INDICES(GxB_SECONDI1_, ))
    ROW(BINARY, SECONDJ, INDICES(GxB_SECONDJ_, ))
    ROW(BINARY, SECONDJ1, INDICES(GxB_SECONDJ1_, ))
    ROW(BINARY, WEIGH, [T_INT64] = &bound_weigh)

    ROW(INDEXED, EQ, EVERY(VALUEEQ))
    ROW(INDEXED, NE, EVERY(VALUENE))
    ROW(INDEXED, GT, REALS(GrB_VALUEGT_, ))
    ROW(INDEXED, LT, REALS(GrB_VALUELT_, ))
    ROW(INDEXED, GE, REALS(GrB_VALUEGE_, ))
    ROW(INDEXED, LE, REALS(GrB_VALUELE_, ))
    ROW(SELECTOR, TRIPLE_TEST, USERS(test))
    ROW(INDEXED, TRIL, [T_INT64] = &GrB_TRIL)
    ROW(INDEXED, TRIU, [T_INT64] = &GrB_TRIU)
    ROW(INDEXED, DIAG, [T_INT64] = &GrB_DIAG)
    ROW(INDEXED, OFFDIAG, [T_INT64] = &GrB_OFFDIAG)
    ROW(INDEXED, COLLE, [T_INT64] = &GrB_COLLE)
    ROW(INDEXED, COLGT, [T_INT64] = &GrB_COLGT)
    ROW(INDEXED, ROWLE, [T_INT64] = &GrB_ROWLE)
    ROW(INDEXED, ROWGT, [T_INT64] = &GrB_ROWGT)
    ROW(INDEXED, ROWINDEX, INDICES(GrB_ROWINDEX_, ))
    ROW(INDEXED, COLINDEX, INDICES(GrB_COLINDEX_, ))
    ROW(INDEXED, DIAGINDEX, INDICES(GrB_DIAGINDEX_, ))

    ROW(MONOID, PLUS, NUMBERS(GrB_PLUS_MONOID_, ), COMPLEXES(GxB_PLUS_, _MONOID))
    ROW(MONOID, TIMES, NUMBERS(GrB_TIMES_MONOID_, ), COMPLEXES(GxB_TIMES_, _MONOID))
    ROW(MONOID, MIN, NUMBERS(GrB_MIN_MONOID_, ))
    ROW(MONOID, MAX, NUMBERS(GrB_MAX_MONOID_, ))
    ROW(MONOID, ANY, REALS(GxB_ANY_, _MONOID), COMPLEXES(GxB_ANY_, _MONOID))
    ROW(MONOID, LOR, [T_BOOL] = &GrB_LOR_MONOID_BOOL)
    ROW(MONOID, LAND, [T_BOOL] = &GrB_LAND_MONOID_BOOL)
    ROW(MONOID, LXOR, [T_BOOL] = &GrB_LXOR_MONOID_BOOL)
    ROW(MONOID, EQ, [T_BOOL] = &GrB_LXNOR_MONOID_BOOL)
    ROW(MONOID, BOR, UNSIGNED(GxB_BOR_, _MONOID))
    ROW(MONOID, BAND, UNSIGNED(GxB_BAND_, _MONOID))
    ROW(MONOID, BXOR, UNSIGNED(GxB_BXOR_, _MONOID))
    ROW(MONOID, BXNOR, UNSIGNED(GxB_BXNOR_, _MONOID))
    ROW(MONOID, TRIPLE_ADD, USERS(sum))
};
/* clang-format on */

#define DEFINED(name) #name, name##_text

void create_user_algebra(void)
{
    MUST(GxB_Type_new(&user_types[0], sizeof(triple), "triple", TRIPLE_TEXT));
    GrB_Type t = user_types[0];
    MUST(GxB_UnaryOp_new(&turn[0], (GxB_unary_function)triple_turn, t, t, DEFINED(triple_turn)));
    MUST(GxB_BinaryOp_new(&add[0], (GxB_binary_function)triple_add, t, t, t, DEFINED(triple_add)));
    MUST(GxB_BinaryOp_new(&mix[0], (GxB_binary_function)triple_mix, t, t, t, DEFINED(triple_mix)));
    MUST(GxB_BinaryOp_new(&less[0], (GxB_binary_function)triple_less, GrB_BOOL, t, t,
                          DEFINED(triple_less)));
    MUST(GxB_IndexUnaryOp_new(&test[0], (GxB_index_unary_function)triple_test, GrB_BOOL, t, t,
                              DEFINED(triple_test)));

    MUST(GrB_Type_new(&user_types[1], sizeof(triple)));
    t = user_types[1];
    MUST(GrB_UnaryOp_new(&turn[1], (GxB_unary_function)triple_turn, t, t));
    MUST(GrB_BinaryOp_new(&add[1], (GxB_binary_function)triple_add, t, t, t));
    MUST(GrB_BinaryOp_new(&mix[1], (GxB_binary_function)triple_mix, t, t, t));
    MUST(GrB_BinaryOp_new(&less[1], (GxB_binary_function)triple_less, GrB_BOOL, t, t));
    MUST(GrB_IndexUnaryOp_new(&test[1], (GxB_index_unary_function)triple_test, GrB_BOOL, t, t));

    for (int k = 0; k < 2; k++)
        MUST(GrB_Monoid_new_UDT(&sum[k], add[k], &(triple){0}));

    GrB_Scalar theta = NULL;
    t = GrB_INT64;
    MUST(GrB_Scalar_new(&theta, t));
    MUST(GrB_Scalar_setElement_INT64(theta, WEIGH_PARAMETER));
    MUST(GxB_IndexBinaryOp_new(&unbound_weigh, (GxB_index_binary_function)weigh, t, t, t, t,
                               DEFINED(weigh)));
    MUST(GxB_BinaryOp_new_IndexOp(&bound_weigh, unbound_weigh, theta));
    MUST(GrB_Scalar_free(&theta));
}

void free_user_algebra(void)
{
    MUST(GrB_BinaryOp_free(&bound_weigh));
    MUST(GxB_IndexBinaryOp_free(&unbound_weigh));
    for (int k = 0; k < 2; k++) {
        MUST(GrB_Monoid_free(&sum[k]));
        MUST(GrB_UnaryOp_free(&turn[k]));
        MUST(GrB_BinaryOp_free(&add[k]));
        MUST(GrB_BinaryOp_free(&mix[k]));
        MUST(GrB_BinaryOp_free(&less[k]));
        MUST(GrB_IndexUnaryOp_free(&test[k]));
        MUST(GrB_Type_free(&user_types[k]));
    }
}

/* Null if the operator does not exist for that type. */
static const family *family_of(int roles, function f)
{
    for (const family *row = families; row < families + COUNT_OF(families); row++)
        if (row->roles & roles && row->code == f.code && row->handles[f.type])
            return row;
    return NULL;
}

static const void *handle_address(int roles, function f)
{
    const family *row = family_of(roles, f);
    if (!row)
        abort();
    return row->handles[f.type];
}

GrB_UnaryOp unary_handle(function f)
{
    return *(const GrB_UnaryOp *)handle_address(UNARY, f);
}

GrB_BinaryOp binary_handle(function f)
{
    return f.type == ABSENT ? NULL : *(const GrB_BinaryOp *)handle_address(BINARY | ORDER, f);
}

GrB_IndexUnaryOp index_unary_handle(function f)
{
    return *(const GrB_IndexUnaryOp *)handle_address(SELECTOR, f);
}

GrB_Monoid monoid_handle(function f)
{
    return *(const GrB_Monoid *)handle_address(MONOID, f);
}

static function announced(const char *name, role wanted, function f)
{
    for (const family *row = families; row < families + COUNT_OF(families); row++)
        if (row == family_of(wanted, f))
            say("\n  %s: %s_%s", name, row->name, type_name(f.type));
    return f;
}

static function pick_of_type(role wanted, type_code type)
{
    /* A user type cannot hold an index, but its entries can be selected by theirs. */
    const bool may_be_positional = !is_user(type) || wanted == SELECTOR;
    for (;;) {
        function f = {PICK_FROM(families).code, type};
        if (is_positional(f.code) && may_be_positional && pick(is_user(type) ? 8 : 2) == 0)
            f.type = pick(3) ? T_INT64 : T_INT32;
        if (family_of(wanted, f))
            return f;
    }
}

/* Its result depends on the sign of a zero, which the order of a sum decides, and is inexact. */
static bool is_floating_division(function f)
{
    return is_floating(f.type) && (f.code == OP_DIV || f.code == OP_RDIV);
}

function pick_function(role wanted, const char *name)
{
    static const opcode usual[] = {OP_PLUS, OP_PLUS, OP_MIN, OP_SECOND, OP_TIMES};
    function f = {PICK_FROM(usual), pick_type()};
    if (wanted == ORDER && is_complex(f.type))
        f.type = T_FP64;
    if (pick(3) || !family_of(wanted, f))
        do
            f = pick_of_type(wanted, f.type);
        while (wanted == ACCUMULATOR && is_floating_division(f));
    return announced(name, wanted, f);
}

/* Keeps to values that the monoid combines to the same result in any order. */
static function use_monoid(function monoid)
{
    if (is_floating(monoid.type))
        limit_values(monoid.code == OP_TIMES ? UNITS : SMALL);
    return announced("monoid", MONOID, monoid);
}

function pick_monoid(void)
{
    return use_monoid(pick_of_type(MONOID, pick_type()));
}

static bool is_exact_semiring(function monoid, function multiplier)
{
    const opcode code = multiplier.code;
    const bool keeps_units = code == OP_TIMES || (code >= OP_FIRST && code <= OP_ANY);
    return family_of(MONOID, monoid) && family_of(BINARY, multiplier) &&
           !is_floating_division(multiplier) &&
           (keeps_units || !is_floating(monoid.type) || monoid.code != OP_TIMES);
}

GrB_Semiring pick_semiring(function *monoid, function *multiplier)
{
    static const opcode usual[][2] = {
        {OP_PLUS, OP_TIMES}, {OP_PLUS, OP_TIMES},  {OP_PLUS, OP_FIRST}, {OP_PLUS, OP_SECOND},
        {OP_PLUS, OP_PAIR},  {OP_MIN, OP_PLUS},    {OP_MIN, OP_FIRST},  {OP_MIN, OP_SECOND},
        {OP_MAX, OP_TIMES},  {OP_MAX, OP_SECOND},  {OP_LOR, OP_LAND},   {OP_ANY, OP_PAIR},
        {OP_ANY, OP_SECOND}, {OP_ANY, OP_SECONDI}, {OP_MIN, OP_SECONDI}};
    const type_code type = pick_type();
    const bool is_usual = pick(2) && !is_user(type);
    do {
        const opcode *codes = PICK_FROM(usual);
        *multiplier = is_usual ? (function){codes[1], type} : pick_of_type(BINARY, type);
        *monoid =
            is_usual ? (function){codes[0], type} : pick_of_type(MONOID, result_type(*multiplier));
    } while (!is_exact_semiring(*monoid, *multiplier));

    GrB_Semiring semiring = NULL;
    use_monoid(*monoid);
    announced("multiplier", BINARY, *multiplier);
    MUST(GrB_Semiring_new(&semiring, monoid_handle(*monoid), binary_handle(*multiplier)));
    return semiring;
}
