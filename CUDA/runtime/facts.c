/* Turns a variant's items into the numbers that a general kernel reads. Each function here returns
 * the form that its item needs. */
#include "runtime/facts.h"

#include "runtime/operator_text.h"

#include <string.h>

#define NAME(Name) #Name,
#define FUNCTION_NAME(Name, kinds) #Name,
#define FUNCTION_KINDS(Name, kinds) kinds,
static const char *const matrix_names[] = {DIO_GENERAL_MATRICES(NAME) NULL};
static const char *const number_names[] = {DIO_GENERAL_NUMBERS(NAME) NULL};
static const char *const function_names[] = {DIO_GENERAL_FUNCTIONS(FUNCTION_NAME) NULL};
static const int function_kinds[] = {DIO_GENERAL_FUNCTIONS(FUNCTION_KINDS)};

typedef struct {
    int16_t number;
    int8_t kinds;
    bool is_rare, reads_y_position;
} formula;

#define FORMULA(symbol, NAME, T, text, code, kind, Z, X, Y, reads)                  \
    [DIO_##NAME][DIO_##T] = {DIO_FORMULA_##NAME##_##T, DIO_KINDS(DIO_##NAME, kind), \
                             DIO_IS_RARE(DIO_##NAME, DIO_##T),                      \
                             ((reads)&DIO_READS_Y_POSITION) != 0},
static const formula formulas[DIO_OPCODE_COUNT][DIO_USER_TYPE] = {DIO_EACH_OPERATOR(FORMULA)};

static int item_named(const char *name, const char *const *names)
{
    int item = 0;
    while (names[item] && strcmp(names[item], name) != 0)
        item++;
    return names[item] ? item : -1;
}

static int both(int form, int other)
{
    return (int)(form > DIO_NO_FORM && other > DIO_NO_FORM ? dio_max(form, other)
                                                           : dio_min(form, other));
}

/* Kernels only move a user type's values, so a built-in type of that size can stand for it. */
static int code_of(const dio_type *type)
{
    static const dio_type_code movers[] = {DIO_UINT8, DIO_UINT16, DIO_UINT32, DIO_UINT64, DIO_FC64};
    if (!type || type->code != DIO_USER_TYPE)
        return type ? (int)type->code : DIO_NONE;
    for (int k = 0; k < DIO_LENGTH(movers); k++) {
        if (dio_types[movers[k]].size == type->size)
            return (int)movers[k];
    }
    return DIO_NONE;
}

static int describe_type(dio_type_facts *facts, const dio_type *type)
{
    *facts = (dio_type_facts){code_of(type), (int)type->size};
    if (facts->code == DIO_NONE)
        return DIO_NO_FORM;
    return DIO_IS_COMPLEX(facts->code) ? DIO_COMPLETE : DIO_COMPACT;
}

/* Null if no general kernel has the operator. */
static const formula *formula_of(const dio_operator *op)
{
    if (op->user || code_of(op->z_type) == DIO_NONE || !dio_device_supports(op, NULL))
        return NULL;
    const bool copies_user_type = op->z_type->code == DIO_USER_TYPE;
    const int named_type = (int)(op->serial / DIO_OPCODE_COUNT) - DIO_BUILT_IN_SERIAL(0);
    return &formulas[op->opcode][copies_user_type ? code_of(op->z_type) : named_type];
}

static int describe_matrix(dio_variant_facts *facts, const dio_variant_key *key,
                           const dio_type *type)
{
    const int item = item_named(key->name, matrix_names);
    if (item < 0)
        return DIO_UNLISTED;
    facts->layouts[item] = (int)key->flags;
    return both(describe_type(&facts->types[item], type),
                key->flags & DIO_LAYOUT_WIDE ? DIO_COMPLETE : DIO_COMPACT);
}

static dio_function_facts function_facts(dio_function f, const formula *row)
{
    const dio_operator *op = f.op;
    const int x_code = code_of(dio_function_x(f)), y_code = code_of(dio_function_y(f));
    const bool copies = op->opcode == DIO_FIRST || op->opcode == DIO_SECOND ||
                        op->opcode == DIO_ANY || op->opcode == DIO_IDENTITY;
    return (dio_function_facts){
        .formula = row->number,
        .x_code = x_code,
        .y_code = y_code,
        .copied_x = copies ? x_code : DIO_NONE,
        .copied_y = copies ? y_code : DIO_NONE,
        .exists = true,
        .swapped = f.swapped,
        .transposed = f.transposed,
        .reads_positions = op->reads_positions,
        .reads_y_position = row->reads_y_position != f.swapped,
    };
}

bool dio_compact_function_facts(dio_function_facts *facts, dio_function f)
{
    const formula *row = f.op->z_type->code <= DIO_FP64 ? formula_of(f.op) : NULL;
    if (row)
        *facts = function_facts(f, row);
    return row && !row->is_rare;
}

static int describe_function(dio_variant_facts *facts, const dio_variant_key *key,
                             const dio_operator *op)
{
    if (!op)
        return DIO_COMPACT;
    const int item = item_named(key->name, function_names);
    const formula *row = formula_of(op);
    if (!row)
        return DIO_NO_FORM;
    if (item < 0 || !(row->kinds & function_kinds[item]))
        return DIO_UNLISTED;

    facts->functions[item] = function_facts(
        (dio_function){op, key->flags & DIO_KEY_SWAPPED, key->flags & DIO_KEY_TRANSPOSED}, row);
    return both(describe_type(&facts->types[DIO_FIRST_RESULT_TYPE + item], op->z_type),
                row->is_rare ? DIO_COMPLETE : DIO_COMPACT);
}

static int describe_monoid(dio_variant_facts *facts, const dio_monoid *monoid)
{
    const dio_operator *op = monoid->op;
    const formula *row = formula_of(op);
    if (!row)
        return DIO_NO_FORM;

    facts->monoid = (dio_monoid_facts){.formula = row->number,
                                       .is_any = op->opcode == DIO_ANY,
                                       .is_plus = dio_monoid_is_real_plus(monoid),
                                       .has_terminal = monoid->terminal != NULL};
    memcpy(facts->monoid.neutral, dio_monoid_neutral(monoid), op->z_type->size);
    if (monoid->terminal)
        memcpy(facts->monoid.terminal, monoid->terminal, op->z_type->size);
    const bool is_compact = !row->is_rare && row->kinds & DIO_MONOID_KINDS(DIO_COMPACT);
    return both(describe_type(&facts->types[DIO_MONOID_TYPE], op->z_type),
                is_compact ? DIO_COMPACT : DIO_COMPLETE);
}

static int describe_item(dio_variant_facts *facts, const dio_variant_key *key, const void *object)
{
    if (key->kind == DIO_MATRIX_KEY)
        return describe_matrix(facts, key, object);
    if (key->kind == DIO_FUNCTION_KEY)
        return describe_function(facts, key, object);
    if (key->kind == DIO_MONOID_KEY)
        return describe_monoid(facts, object);
    const int item = item_named(key->name, number_names);
    if (item >= 0)
        facts->numbers[item] = (int)key->number;
    return DIO_COMPACT;
}

int dio_variant_facts_of(dio_variant_facts *facts, const dio_variant *variant)
{
    int form = DIO_COMPACT;
    for (int k = 0; k < variant->count; k++)
        form = both(form, describe_item(facts, &variant->keys[k], variant->objects[k]));
    return form;
}

/* ---- Typed forms ---- */

/* A factor that is not read may have another type, if it is iso. */
static bool is_typed_factor(const dio_variant_facts *facts, int item, int read_code, int code)
{
    const int layout = facts->layouts[item];
    const bool has_type = facts->types[item].code == code;
    return !(layout & (DIO_BITMAP | DIO_HYPERSPARSE)) &&
           (read_code == DIO_NONE ? has_type || layout & DIO_LAYOUT_ISO
                                  : has_type && read_code == code);
}

static bool has_typed_items(const dio_variant_facts *facts, int code)
{
    enum { NO_MASK = DIO_FULL | DIO_LAYOUT_ISO };
    const dio_function_facts *multiply = &facts->functions[DIO_ITEM_Multiply];
    return multiply->exists && (facts->layouts[DIO_ITEM_MaskMatrix] & NO_MASK) == NO_MASK &&
           facts->types[DIO_ITEM_Target].code == code &&
           !(facts->layouts[DIO_ITEM_Target] & DIO_LAYOUT_ISO) &&
           is_typed_factor(facts, DIO_ITEM_Left, multiply->x_code, code) &&
           is_typed_factor(facts, DIO_ITEM_Right, multiply->y_code, code);
}

static bool is_formula(int number, dio_opcode opcode, int code)
{
    return number == formulas[opcode][code].number;
}

int dio_typed_form_of(const dio_variant_facts *facts)
{
    const int code = facts->types[DIO_MONOID_TYPE].code, add = facts->monoid.formula;
    const int multiply = facts->functions[DIO_ITEM_Multiply].formula;
    const int type = code == DIO_FP32                          ? DIO_TYPED_FP32
                     : code == DIO_FP64                        ? DIO_TYPED_FP64
                     : code == DIO_INT32 || code == DIO_UINT32 ? DIO_TYPED_INT32
                     : code == DIO_INT64 || code == DIO_UINT64 ? DIO_TYPED_INT64
                                                               : DIO_TYPED_TYPES;
    if (type == DIO_TYPED_TYPES || !has_typed_items(facts, code))
        return DIO_COMPACT;
    const bool copies =
        is_formula(multiply, DIO_FIRST, code) || is_formula(multiply, DIO_SECOND, code);
    if (is_formula(add, DIO_PLUS, code) &&
        (copies || is_formula(multiply, DIO_TIMES, code) || is_formula(multiply, DIO_PAIR, code)))
        return DIO_PLUS_FORMS + type;
    if (is_formula(add, DIO_MIN, code) && (copies || is_formula(multiply, DIO_PLUS, code)))
        return DIO_MIN_FORMS + type;
    return DIO_COMPACT;
}
