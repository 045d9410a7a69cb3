/* The names that functions had before the standard took them up. */
#include "api/forms.h"

#define SYNONYM(name, function, parameters, arguments) \
    GrB_Info(name) parameters                          \
    {                                                  \
        return function arguments;                     \
    }

SYNONYM(GxB_Scalar_new, GrB_Scalar_new, (GrB_Scalar * s, GrB_Type type), (s, type))
SYNONYM(GxB_Scalar_dup, GrB_Scalar_dup, (GrB_Scalar * s, GrB_Scalar t), (s, t))
SYNONYM(GxB_Scalar_clear, GrB_Scalar_clear, (GrB_Scalar s), (s))
SYNONYM(GxB_Scalar_nvals, GrB_Scalar_nvals, (GrB_Index * count, GrB_Scalar s), (count, s))
SYNONYM(GxB_Scalar_free, GrB_Scalar_free, (GrB_Scalar * s), (s))
SYNONYM(GxB_Scalar_wait, GrB_Scalar_wait, (GrB_Scalar * s), (s ? *s : NULL, GrB_MATERIALIZE))
SYNONYM(GxB_Scalar_error, GrB_Scalar_error, (const char **error, GrB_Scalar s), (error, s))
SYNONYM(GxB_Vector_resize, GrB_Vector_resize, (GrB_Vector v, GrB_Index size), (v, size))
SYNONYM(GxB_Matrix_resize, GrB_Matrix_resize, (GrB_Matrix A, GrB_Index m, GrB_Index n), (A, m, n))

#define ELEMENT(NAME, In, Out)                                                                \
    SYNONYM(GxB_Scalar_setElement_##NAME, GrB_Scalar_setElement_##NAME, (GrB_Scalar s, In x), \
            (s, x))                                                                           \
    SYNONYM(GxB_Scalar_extractElement_##NAME, GrB_Scalar_extractElement_##NAME,               \
            (Out x, GrB_Scalar s), (x, s))
#define TYPED_ELEMENT(NAME, T, ...) ELEMENT(NAME, T, T *)
DIO_REAL_TYPES(TYPED_ELEMENT, )
ELEMENT(UDT, void *, void *)

/* Matrices, vectors and scalars are one type here, so these five have one signature. */
#define OPERATION(name, function)                                                      \
    SYNONYM(name, function,                                                            \
            (GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_BinaryOp op, \
             GrB_Matrix A, GrB_Matrix B, GrB_Descriptor descriptor),                   \
            (C, mask, accumulator, op, A, B, descriptor))
OPERATION(GxB_kron, GrB_Matrix_kronecker_BinaryOp)
OPERATION(GxB_Matrix_apply_BinaryOp1st, GrB_Matrix_apply_BinaryOp1st_Scalar)
OPERATION(GxB_Matrix_apply_BinaryOp2nd, GrB_Matrix_apply_BinaryOp2nd_Scalar)
OPERATION(GxB_Vector_apply_BinaryOp1st, GrB_Vector_apply_BinaryOp1st_Scalar)
OPERATION(GxB_Vector_apply_BinaryOp2nd, GrB_Vector_apply_BinaryOp2nd_Scalar)
