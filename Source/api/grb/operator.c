/* The methods of unary, binary, index-unary and index-binary operators. */
#include "algebra/compile.h"
#include "api/algebra.h"
#include "core/memory.h"
#include "record/operations.h"

/* A client's operator is one block. */
typedef struct {
    dio_operator op;
    dio_user_function user;
} user_operator;

static void destroy(dio_operator *op)
{
    if (!op)
        return;
    dio_free(op->user->name);
    dio_free(op->user->definition);
    dio_free(op->user->theta);
    dio_compiled_release(op->user->library);
    dio_handle_free(&op->handle);
}

/* ---- Constructors ---- */

typedef struct {
    dio_kind signature;
    void (*function)(void);
    const dio_type *types[DIO_PARAMETER_COUNT];
    const char *name, *definition;
} recipe;

static GrB_Info check_recipe(const recipe *r)
{
    static const char *const roles[] = {"the type of z", "the type of x", "the type of y",
                                        "the type of theta"};
    const int count = r->signature == DIO_UNARY_OP          ? 2
                      : r->signature == DIO_INDEX_BINARY_OP ? 4
                                                            : 3;
    for (int k = 0; k < count; k++)
        DIO_CHECK(dio_require(r->types[k], DIO_TYPE, roles[k]));
    if (!r->function && !(r->name && r->name[0] && r->definition))
        return DIO_FAIL(GrB_NULL_POINTER,
                        "the function is null, and no C name and definition stand in for it");
    return GrB_SUCCESS;
}

/* `result` points to a handle of any of the four kinds. */
static GrB_Info create(void *result, const recipe *r)
{
    GrB_Info info = GrB_SUCCESS;
    user_operator *block = NULL;

    DIO_CHECK(dio_begin_new(result, "the operator"));
    DIO_CHECK(check_recipe(r));
    DIO_CHECK(dio_allocated(block = dio_handle_allocate(sizeof *block)));
    block->user = (dio_user_function){.signature = r->signature,
                                      .function = r->function,
                                      .theta_type = r->types[DIO_THETA_PARAMETER]};
    block->op = (dio_operator){
        .handle = dio_handle_of(r->signature),
        .opcode = DIO_USER_OPERATOR,
        .z_type = r->types[DIO_Z_PARAMETER],
        .x_type = r->types[DIO_X_PARAMETER],
        .y_type = r->types[DIO_Y_PARAMETER],
        .reads_x = true,
        .reads_y = r->signature != DIO_UNARY_OP,
        .reads_positions =
            r->signature == DIO_INDEX_UNARY_OP || r->signature == DIO_INDEX_BINARY_OP,
        .loop = dio_user_loop,
        .serial = DIO_OPERATOR_SERIAL(DIO_USER_OPERATOR, dio_new_serial()),
        .user = &block->user,
    };
    dio_operator *op = &block->op;
    DIO_TRY(dio_keep_c_text(&op->user->name, &op->user->definition, r->name, r->definition));
    if (!r->function)
        DIO_TRY(dio_compile_operator(op));

    memcpy(result, (const void *)&op, sizeof(dio_operator *));
    op = NULL;

cleanup:
    destroy(op);
    return info;
}

static GrB_Info new_operator(const char *call, void *result, recipe r)
{
    return dio_report(NULL, call, create(result, &r));
}

#define RECIPE(KIND, name, definition, ...)                                        \
    (recipe)                                                                       \
    {                                                                              \
        DIO_##KIND##_OP, (void (*)(void))function, {__VA_ARGS__}, name, definition \
    }

GrB_Info GrB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype,
                         GrB_Type xtype)
{
    return new_operator(__func__, op, RECIPE(UNARY, NULL, NULL, ztype, xtype));
}

GrB_Info GxB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype,
                         GrB_Type xtype, const char *name, const char *definition)
{
    return new_operator(__func__, op, RECIPE(UNARY, name, definition, ztype, xtype));
}

GrB_Info GrB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype,
                          GrB_Type xtype, GrB_Type ytype)
{
    return new_operator(__func__, op, RECIPE(BINARY, NULL, NULL, ztype, xtype, ytype));
}

GrB_Info GxB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype,
                          GrB_Type xtype, GrB_Type ytype, const char *name, const char *definition)
{
    return new_operator(__func__, op, RECIPE(BINARY, name, definition, ztype, xtype, ytype));
}

GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function,
                              GrB_Type ztype, GrB_Type xtype, GrB_Type ytype)
{
    return new_operator(__func__, op, RECIPE(INDEX_UNARY, NULL, NULL, ztype, xtype, ytype));
}

GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function,
                              GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, const char *name,
                              const char *definition)
{
    return new_operator(__func__, op, RECIPE(INDEX_UNARY, name, definition, ztype, xtype, ytype));
}

GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp *op, GxB_index_binary_function function,
                               GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, GrB_Type theta_type,
                               const char *name, const char *definition)
{
    return new_operator(__func__, op,
                        RECIPE(INDEX_BINARY, name, definition, ztype, xtype, ytype, theta_type));
}

static GrB_Info read_theta(dio_user_function *user, dio_object *theta)
{
    user->theta = dio_malloc(1, user->theta_type->size);
    DIO_CHECK(dio_allocated(user->theta));
    const GrB_Info info = dio_get_element(user->theta, user->theta_type, theta, 0, 0);
    return info == GrB_NO_VALUE ? DIO_FAIL(GrB_EMPTY_OBJECT, "theta is an empty GrB_Scalar") : info;
}

/* The result needs neither the index-binary operator nor the scalar afterwards. */
static GrB_Info bind_theta(dio_operator **result, const dio_operator *source, dio_object *theta)
{
    GrB_Info info = GrB_SUCCESS;
    dio_operator *op = NULL;

    DIO_CHECK(dio_begin_new(result, "the operator"));
    DIO_CHECK(dio_require(source, DIO_INDEX_BINARY_OP, "the index-binary operator"));
    DIO_CHECK(dio_require(theta, DIO_OBJECT, "theta"));
    const dio_user_function *user = source->user;
    DIO_TRY(create((void *)&op,
                   &(recipe){DIO_INDEX_BINARY_OP,
                             user->function,
                             {source->z_type, source->x_type, source->y_type, user->theta_type},
                             user->name,
                             user->definition}));
    op->handle.kind = DIO_BINARY_OP;
    op->user->library = dio_compiled_share(user);
    DIO_TRY(read_theta(op->user, theta));

    *result = op;
    op = NULL;

cleanup:
    destroy(op);
    return info;
}

GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp *op, GxB_IndexBinaryOp index_op, GrB_Scalar theta)
{
    return dio_report(NULL, __func__,
                      bind_theta(op, (dio_operator *)index_op, (dio_object *)theta));
}

/* ---- Fields ---- */

const dio_type *dio_declared_type(const dio_operator *op, int parameter)
{
    const bool operand = parameter == DIO_X_PARAMETER
                             ? op->handle.kind != DIO_INDEX_UNARY_OP
                             : parameter == DIO_Y_PARAMETER && op->handle.kind == DIO_BINARY_OP;
    const dio_type *type = dio_parameter_type(op, parameter);
    return !type && operand ? op->z_type : type;
}

GrB_Info dio_give_operator_types(dio_field *value, const dio_operator *op, int field)
{
    static const int codes[] = {GrB_OUTP_TYPE_CODE, GrB_INP0_TYPE_CODE, GrB_INP1_TYPE_CODE,
                                GxB_THETA_TYPE_CODE};
    static const int names[] = {GrB_OUTP_TYPE_STRING, GrB_INP0_TYPE_STRING, GrB_INP1_TYPE_STRING,
                                GxB_THETA_TYPE_STRING};
    for (int k = 0; k < DIO_PARAMETER_COUNT; k++) {
        if (field == codes[k])
            return dio_give_type_code(value, dio_declared_type(op, k));
        if (field == names[k])
            return dio_give_type_name(value, dio_declared_type(op, k));
    }
    if (field == GxB_THETA && op->user && op->user->theta)
        return dio_give_value(value, op->user->theta_type, op->user->theta);
    return dio_no_such_field(field);
}

static GrB_Info get(dio_field *value, void *object, int field)
{
    const dio_operator *op = object;
    switch (field) {
    case GrB_NAME:
        return dio_give_string(value, op->handle.name);
    case GxB_JIT_C_NAME:
        return dio_give_string(value, op->user ? op->user->name : op->handle.name);
    case GxB_JIT_C_DEFINITION:
        return dio_give_string(value, op->user ? op->user->definition : NULL);
    default:
        return dio_give_operator_types(value, op, field);
    }
}

static GrB_Info set(void *object, int field, const dio_field *value)
{
    dio_operator *op = object;
    if (field == GrB_NAME)
        return dio_take_name_once(&op->handle, value);
    if (!op->user)
        return dio_no_such_field(field);
    DIO_CHECK(dio_take_c_text(&op->user->name, &op->user->definition, field, value));
    /* The GPU may have refused it under the old serial, for want of this text. */
    op->serial = DIO_OPERATOR_SERIAL(DIO_USER_OPERATOR, dio_new_serial());
    return GrB_SUCCESS;
}

#define METHODS(Handle, KIND)                                            \
    static const dio_fields Handle##_fields = {                          \
        .kind = (KIND), .role = "the operator", .get = get, .set = set}; \
    DIO_FIELD_FORMS(Handle, Handle##_fields)                             \
    DIO_WAIT_AND_FREE(Handle, Handle##_fields, destroy)
METHODS(GrB_UnaryOp, DIO_UNARY_OP)
METHODS(GrB_BinaryOp, DIO_BINARY_OP)
METHODS(GrB_IndexUnaryOp, DIO_INDEX_UNARY_OP)
METHODS(GxB_IndexBinaryOp, DIO_INDEX_BINARY_OP)
