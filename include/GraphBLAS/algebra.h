/* Types, operators, monoids and semirings of the client's own.
 *
 * The GxB_ constructors also take a C name and the text that defines it. An operator runs on the
 * GPU only if it has that text, and the text reads nothing of the host's. Given text, the function
 * may be null and a type's size 0: the host's C compiler then supplies them. */

GrB_Info GrB_Type_new(GrB_Type *type, size_t size);
GrB_Info GxB_Type_new(GrB_Type *type, size_t size, const char *name, const char *definition);
/* The built-in type with that C or GraphBLAS name, or null if there is none. */
GrB_Info GxB_Type_from_name(GrB_Type *type, const char *name);

/* z may be the same memory as x or y. */
typedef void (*GxB_unary_function)(void *z, const void *x);
typedef void (*GxB_binary_function)(void *z, const void *x, const void *y);
/* x lies at (i, j), and y is the scalar given to apply or select. */
typedef void (*GxB_index_unary_function)(void *z, const void *x, GrB_Index i, GrB_Index j,
                                         const void *y);
/* x lies at (ix, jx) and y at (iy, jy); theta is fixed by GxB_BinaryOp_new_IndexOp. */
typedef void (*GxB_index_binary_function)(void *z, const void *x, GrB_Index ix, GrB_Index jx,
                                          const void *y, GrB_Index iy, GrB_Index jy,
                                          const void *theta);
/* Writes a value of a user type as snprintf would. See GxB_PRINT_FUNCTION. */
typedef int64_t (*GxB_print_function)(char *string, size_t size, const void *value, int verbose);

GrB_Info GrB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype,
                         GrB_Type xtype);
GrB_Info GxB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype,
                         GrB_Type xtype, const char *name, const char *definition);
GrB_Info GrB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype,
                          GrB_Type xtype, GrB_Type ytype);
GrB_Info GxB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype,
                          GrB_Type xtype, GrB_Type ytype, const char *name, const char *definition);
GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function,
                              GrB_Type ztype, GrB_Type xtype, GrB_Type ytype);
GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function,
                              GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, const char *name,
                              const char *definition);
GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp *op, GxB_index_binary_function function,
                               GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, GrB_Type theta_type,
                               const char *name, const char *definition);
/* An index-binary operator is used through a binary one that holds a copy of its theta. */
GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp *op, GxB_IndexBinaryOp index_op, GrB_Scalar theta);

/* A monoid's operator is associative and commutative. A sum that reaches the terminal value can
 * change no more, so the rest of it is skipped. */
#define DxB_MONOID_NEW(prefix, suffix, T)                                                     \
    GrB_Info prefix##_Monoid_new##suffix(GrB_Monoid *monoid, GrB_BinaryOp op, T identity);    \
    GrB_Info GxB_Monoid_terminal_new##suffix(GrB_Monoid *monoid, GrB_BinaryOp op, T identity, \
                                             T terminal)
DxB_FOR_EACH_TYPE(DxB_MONOID_NEW, GrB);
DxB_MONOID_NEW(GrB, _UDT, void *);
#undef DxB_MONOID_NEW

GrB_Info GrB_Semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply);
