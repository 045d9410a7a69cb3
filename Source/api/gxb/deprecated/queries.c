/* The questions that each had a function of their own before GrB_get. */
#include "matrix/handles.h"

#include "api/algebra.h"

static GrB_Info check(const void *output, const void *object, dio_kind kind, const char *role)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(output, "the output"));
    return dio_require(object, kind, role);
}

GrB_Info GxB_Type_name(char *name, GrB_Type type)
{
    return GrB_Type_get_String(type, name, GxB_JIT_C_NAME);
}

GrB_Info GxB_Type_size(size_t *size, GrB_Type type)
{
    return GrB_Type_get_SIZE(type, size, GrB_SIZE);
}

GrB_Info GxB_Matrix_type_name(char *name, GrB_Matrix A)
{
    return GrB_Matrix_get_String(A, name, GxB_JIT_C_NAME);
}
DIO_ALIAS(GxB_Vector_type_name, GxB_Matrix_type_name)
DIO_ALIAS(GxB_Scalar_type_name, GxB_Matrix_type_name)

GrB_Info GxB_deserialize_type_name(char *name, const void *blob, GrB_Index size)
{
    return GxB_Serialized_get_String(blob, name, GxB_JIT_C_NAME, size);
}

GrB_Info GxB_Descriptor_get(GrB_Desc_Value *value, GrB_Descriptor descriptor, int field)
{
    return GrB_Descriptor_get_INT32(descriptor, (int32_t *)value, field);
}

/* ---- Operators ---- */

static GrB_Info get_type(GrB_Type *type, dio_kind kind, const void *op, int parameter)
{
    DIO_CHECK(check(type, op, kind, "the operator"));
    *type = (GrB_Type)dio_declared_type(op, parameter);
    return GrB_SUCCESS;
}

static GrB_Info get_type_name(char *name, dio_kind kind, const void *op, int parameter)
{
    DIO_CHECK(check(name, op, kind, "the operator"));
    const dio_type *type = dio_declared_type(op, parameter);
    name[0] = '\0';
    return type ? GxB_Type_name(name, (GrB_Type)type) : GrB_SUCCESS;
}

#define NAME_QUERY(Kind, KIND, letter, LETTER)                           \
    GrB_Info GxB_##Kind##_##letter##type_name(char *name, GrB_##Kind op) \
    {                                                                    \
        return get_type_name(name, KIND, op, DIO_##LETTER##_PARAMETER);  \
    }
#define QUERIES(Kind, KIND, letter, LETTER)                             \
    NAME_QUERY(Kind, KIND, letter, LETTER)                              \
    GrB_Info GxB_##Kind##_##letter##type(GrB_Type *type, GrB_##Kind op) \
    {                                                                   \
        return get_type(type, KIND, op, DIO_##LETTER##_PARAMETER);      \
    }
QUERIES(UnaryOp, DIO_UNARY_OP, z, Z)
QUERIES(UnaryOp, DIO_UNARY_OP, x, X)
QUERIES(BinaryOp, DIO_BINARY_OP, z, Z)
QUERIES(BinaryOp, DIO_BINARY_OP, x, X)
QUERIES(BinaryOp, DIO_BINARY_OP, y, Y)
NAME_QUERY(IndexUnaryOp, DIO_INDEX_UNARY_OP, z, Z)
NAME_QUERY(IndexUnaryOp, DIO_INDEX_UNARY_OP, x, X)
NAME_QUERY(IndexUnaryOp, DIO_INDEX_UNARY_OP, y, Y)

/* ---- Monoids and semirings ---- */

GrB_Info GxB_Monoid_operator(GrB_BinaryOp *op, GrB_Monoid monoid)
{
    return GrB_Monoid_get_VOID(monoid, (void *)op, GxB_MONOID_OPERATOR);
}

GrB_Info GxB_Monoid_identity(void *identity, GrB_Monoid monoid)
{
    DIO_CHECK(check(identity, monoid, DIO_MONOID, "the monoid"));
    memcpy(identity, monoid->identity, monoid->op->z_type->size);
    return GrB_SUCCESS;
}

GrB_Info GxB_Monoid_terminal(bool *has_terminal, void *terminal, GrB_Monoid monoid)
{
    DIO_CHECK(check(has_terminal, monoid, DIO_MONOID, "the monoid"));
    DIO_CHECK(dio_require_pointer(terminal, "the terminal value"));
    *has_terminal = monoid->terminal;
    if (monoid->terminal)
        memcpy(terminal, monoid->terminal, monoid->op->z_type->size);
    return GrB_SUCCESS;
}

GrB_Info GxB_Semiring_add(GrB_Monoid *add, GrB_Semiring semiring)
{
    return GrB_Semiring_get_VOID(semiring, (void *)add, GxB_SEMIRING_MONOID);
}

GrB_Info GxB_Semiring_multiply(GrB_BinaryOp *multiply, GrB_Semiring semiring)
{
    return GrB_Semiring_get_VOID(semiring, (void *)multiply, GxB_SEMIRING_MULTIPLY);
}
