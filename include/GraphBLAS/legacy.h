/* Older extensions that the standard has since overtaken. They all work, but new programs have no
 * need of them. */

/* ---- Now GrB_get. A name needs GxB_MAX_NAME_LEN bytes. ---- */

GrB_Info GxB_Type_name(char *name, GrB_Type type);
GrB_Info GxB_Type_size(size_t *size, GrB_Type type);

#define DxB_TYPE_QUERY(query, Kind)              \
    GrB_Info query(GrB_Type *type, Kind object); \
    GrB_Info query##_name(char *name, Kind object)
DxB_TYPE_QUERY(GxB_UnaryOp_ztype, GrB_UnaryOp);
DxB_TYPE_QUERY(GxB_UnaryOp_xtype, GrB_UnaryOp);
DxB_TYPE_QUERY(GxB_BinaryOp_ztype, GrB_BinaryOp);
DxB_TYPE_QUERY(GxB_BinaryOp_xtype, GrB_BinaryOp);
DxB_TYPE_QUERY(GxB_BinaryOp_ytype, GrB_BinaryOp);
DxB_TYPE_QUERY(GxB_Scalar_type, GrB_Scalar);
DxB_TYPE_QUERY(GxB_Vector_type, GrB_Vector);
DxB_TYPE_QUERY(GxB_Matrix_type, GrB_Matrix);
#undef DxB_TYPE_QUERY

GrB_Info GxB_IndexUnaryOp_ztype_name(char *name, GrB_IndexUnaryOp op);
GrB_Info GxB_IndexUnaryOp_xtype_name(char *name, GrB_IndexUnaryOp op);
GrB_Info GxB_IndexUnaryOp_ytype_name(char *name, GrB_IndexUnaryOp op);
GrB_Info GxB_deserialize_type_name(char *name, const void *blob, GrB_Index size);

GrB_Info GxB_Monoid_operator(GrB_BinaryOp *op, GrB_Monoid monoid);
GrB_Info GxB_Monoid_identity(void *identity, GrB_Monoid monoid);
GrB_Info GxB_Monoid_terminal(bool *has_terminal, void *terminal, GrB_Monoid monoid);
GrB_Info GxB_Semiring_add(GrB_Monoid *add, GrB_Semiring semiring);
GrB_Info GxB_Semiring_multiply(GrB_BinaryOp *multiply, GrB_Semiring semiring);
GrB_Info GxB_Descriptor_get(GrB_Desc_Value *value, GrB_Descriptor descriptor, int field);

/* ---- Now GrB_get and GrB_set. The field decides the type of a variadic argument. ---- */

#define DxB_OPTIONS(family, ...)                              \
    GrB_Info family##_set(__VA_ARGS__, ...);                  \
    GrB_Info family##_set_INT32(__VA_ARGS__, int32_t value);  \
    GrB_Info family##_set_FP64(__VA_ARGS__, double value);    \
    GrB_Info family##_get(__VA_ARGS__, ...);                  \
    GrB_Info family##_get_INT32(__VA_ARGS__, int32_t *value); \
    GrB_Info family##_get_FP64(__VA_ARGS__, double *value)
DxB_OPTIONS(GxB_Desc, GrB_Descriptor descriptor, int field);
DxB_OPTIONS(GxB_Context, GxB_Context context, int field);
DxB_OPTIONS(GxB_Vector_Option, GrB_Vector v, int field);
DxB_OPTIONS(GxB_Matrix_Option, GrB_Matrix A, int field);
DxB_OPTIONS(GxB_Global_Option, int field);
#undef DxB_OPTIONS

GrB_Info GxB_Global_Option_set_FP64_ARRAY(int field, double *values);
GrB_Info GxB_Global_Option_set_INT64_ARRAY(int field, int64_t *values);
GrB_Info GxB_Global_Option_set_CHAR(int field, const char *value);
GrB_Info GxB_Global_Option_set_FUNCTION(int field, void *function);
GrB_Info GxB_Global_Option_get_INT64(int field, int64_t *value);
GrB_Info GxB_Global_Option_get_CHAR(int field, const char **value);
GrB_Info GxB_Global_Option_get_FUNCTION(int field, void **function);

/* ---- Now GrB_select. These compare in the type of the input, with zero or with the thunk. ---- */

extern GxB_SelectOp GxB_TRIL, GxB_TRIU, GxB_DIAG, GxB_OFFDIAG, GxB_NONZERO, GxB_EQ_ZERO,
    GxB_GT_ZERO, GxB_GE_ZERO, GxB_LT_ZERO, GxB_LE_ZERO, GxB_NE_THUNK, GxB_EQ_THUNK, GxB_GT_THUNK,
    GxB_GE_THUNK, GxB_LT_THUNK, GxB_LE_THUNK;

GrB_Info GxB_SelectOp_xtype(GrB_Type *type, GxB_SelectOp op);
GrB_Info GxB_SelectOp_ttype(GrB_Type *type, GxB_SelectOp op);
GrB_Info GxB_SelectOp_fprint(GxB_SelectOp op, const char *name, int level, FILE *file);
GrB_Info GxB_Vector_select(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GxB_SelectOp op,
                           GrB_Vector u, GrB_Scalar thunk, GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_select(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GxB_SelectOp op,
                           GrB_Matrix A, GrB_Scalar thunk, GrB_Descriptor descriptor);

/* ---- Now the same under a GrB_ name ---- */

typedef GrB_Scalar GxB_Scalar;
GrB_Info GxB_Scalar_new(GrB_Scalar *s, GrB_Type type);
GrB_Info GxB_Scalar_dup(GrB_Scalar *s, GrB_Scalar t);
GrB_Info GxB_Scalar_clear(GrB_Scalar s);
GrB_Info GxB_Scalar_nvals(GrB_Index *nvals, GrB_Scalar s);
GrB_Info GxB_Scalar_free(GrB_Scalar *s);
GrB_Info GxB_Scalar_wait(GrB_Scalar *s);
GrB_Info GxB_Scalar_error(const char **error, GrB_Scalar s);

#define DxB_SCALAR_ELEMENT(prefix, suffix, T)                       \
    GrB_Info prefix##_Scalar_setElement##suffix(GrB_Scalar s, T x); \
    GrB_Info prefix##_Scalar_extractElement##suffix(T *x, GrB_Scalar s)
DxB_FOR_EACH_TYPE(DxB_SCALAR_ELEMENT, GxB);
#undef DxB_SCALAR_ELEMENT
GrB_Info GxB_Scalar_setElement_UDT(GrB_Scalar s, void *x);
GrB_Info GxB_Scalar_extractElement_UDT(void *x, GrB_Scalar s);

GrB_Info GxB_Vector_resize(GrB_Vector v, GrB_Index size);
GrB_Info GxB_Matrix_resize(GrB_Matrix A, GrB_Index nrows, GrB_Index ncols);
GrB_Info GxB_kron(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                  GrB_Matrix B, GrB_Descriptor descriptor);
GrB_Info GxB_Vector_apply_BinaryOp1st(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum,
                                      GrB_BinaryOp op, GrB_Scalar x, GrB_Vector u,
                                      GrB_Descriptor descriptor);
GrB_Info GxB_Vector_apply_BinaryOp2nd(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum,
                                      GrB_BinaryOp op, GrB_Vector u, GrB_Scalar y,
                                      GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_apply_BinaryOp1st(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum,
                                      GrB_BinaryOp op, GrB_Scalar x, GrB_Matrix A,
                                      GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_apply_BinaryOp2nd(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum,
                                      GrB_BinaryOp op, GrB_Matrix A, GrB_Scalar y,
                                      GrB_Descriptor descriptor);
