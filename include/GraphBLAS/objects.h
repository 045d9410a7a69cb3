/* Scalars, vectors and matrices: making them, and moving entries in and out. */

GrB_Info GrB_Scalar_new(GrB_Scalar *s, GrB_Type type);
GrB_Info GrB_Scalar_dup(GrB_Scalar *s, GrB_Scalar t);
GrB_Info GrB_Scalar_clear(GrB_Scalar s);
GrB_Info GrB_Scalar_nvals(GrB_Index *nvals, GrB_Scalar s);
GrB_Info GxB_Scalar_memoryUsage(size_t *bytes, GrB_Scalar s);

GrB_Info GrB_Vector_new(GrB_Vector *v, GrB_Type type, GrB_Index size);
GrB_Info GrB_Vector_dup(GrB_Vector *w, GrB_Vector u);
GrB_Info GrB_Vector_clear(GrB_Vector v);
GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size);
GrB_Info GrB_Vector_size(GrB_Index *size, GrB_Vector v);
GrB_Info GrB_Vector_nvals(GrB_Index *nvals, GrB_Vector v);
GrB_Info GxB_Vector_memoryUsage(size_t *bytes, GrB_Vector v);

GrB_Info GrB_Matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols);
GrB_Info GrB_Matrix_dup(GrB_Matrix *C, GrB_Matrix A);
GrB_Info GrB_Matrix_clear(GrB_Matrix A);
GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index nrows, GrB_Index ncols);
GrB_Info GrB_Matrix_nrows(GrB_Index *nrows, GrB_Matrix A);
GrB_Info GrB_Matrix_ncols(GrB_Index *ncols, GrB_Matrix A);
GrB_Info GrB_Matrix_nvals(GrB_Index *nvals, GrB_Matrix A);
GrB_Info GxB_Matrix_memoryUsage(size_t *bytes, GrB_Matrix A);

/* Whether one stored value serves every entry. */
GrB_Info GxB_Vector_iso(bool *iso, GrB_Vector v);
GrB_Info GxB_Matrix_iso(bool *iso, GrB_Matrix A);

/* ---- One entry. Reading one that is absent returns GrB_NO_VALUE. ---- */

#define DxB_ELEMENT(prefix, suffix, In, Out)                                                   \
    GrB_Info prefix##_Vector_setElement##suffix(GrB_Vector w, In x, GrB_Index i);              \
    GrB_Info prefix##_Matrix_setElement##suffix(GrB_Matrix C, In x, GrB_Index i, GrB_Index j); \
    GrB_Info prefix##_Vector_extractElement##suffix(Out x, GrB_Vector v, GrB_Index i);         \
    GrB_Info prefix##_Matrix_extractElement##suffix(Out x, GrB_Matrix A, GrB_Index i, GrB_Index j)
#define DxB_TYPED_ELEMENT(prefix, suffix, T)                        \
    DxB_ELEMENT(prefix, suffix, T, T *);                            \
    GrB_Info prefix##_Scalar_setElement##suffix(GrB_Scalar s, T x); \
    GrB_Info prefix##_Scalar_extractElement##suffix(T *x, GrB_Scalar s)
DxB_FOR_EACH_TYPE(DxB_TYPED_ELEMENT, GrB);
DxB_ELEMENT(GrB, _UDT, void *, void *);
DxB_ELEMENT(GrB, _Scalar, GrB_Scalar, GrB_Scalar);
#undef DxB_ELEMENT
#undef DxB_TYPED_ELEMENT

GrB_Info GrB_Scalar_setElement_UDT(GrB_Scalar s, void *x);
GrB_Info GrB_Scalar_extractElement_UDT(void *x, GrB_Scalar s);
GrB_Info GrB_Vector_removeElement(GrB_Vector v, GrB_Index i);
GrB_Info GrB_Matrix_removeElement(GrB_Matrix C, GrB_Index i, GrB_Index j);
GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i);
GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j);

/* ---- All entries, as tuples ----
 *
 * build fills an empty object, and combines tuples at one place with `dup`, in the order given.
 * extractTuples takes the room in its arrays, any of which may be null, and returns the count. */

#define DxB_TUPLES(prefix, suffix, T)                                                              \
    GrB_Info prefix##_Vector_build##suffix(GrB_Vector w, const GrB_Index *indices,                 \
                                           const T *values, GrB_Index count, GrB_BinaryOp dup);    \
    GrB_Info prefix##_Matrix_build##suffix(GrB_Matrix C, const GrB_Index *rows,                    \
                                           const GrB_Index *columns, const T *values,              \
                                           GrB_Index count, GrB_BinaryOp dup);                     \
    GrB_Info prefix##_Vector_extractTuples##suffix(GrB_Index *indices, T *values,                  \
                                                   GrB_Index *count, GrB_Vector v);                \
    GrB_Info prefix##_Matrix_extractTuples##suffix(GrB_Index *rows, GrB_Index *columns, T *values, \
                                                   GrB_Index *count, GrB_Matrix A)
DxB_FOR_EACH_TYPE(DxB_TUPLES, GrB);
DxB_TUPLES(GrB, _UDT, void);
#undef DxB_TUPLES

/* Every entry gets the same value. */
GrB_Info GxB_Vector_build_Scalar(GrB_Vector w, const GrB_Index *indices, GrB_Scalar value,
                                 GrB_Index count);
GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix C, const GrB_Index *rows, const GrB_Index *columns,
                                 GrB_Scalar value, GrB_Index count);

/* With the lists in vectors, they need never leave the GPU. */
GrB_Info GxB_Vector_build_Vector(GrB_Vector w, GrB_Vector indices, GrB_Vector values,
                                 GrB_BinaryOp dup, GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_build_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns,
                                 GrB_Vector values, GrB_BinaryOp dup, GrB_Descriptor descriptor);
GrB_Info GxB_Vector_build_Scalar_Vector(GrB_Vector w, GrB_Vector indices, GrB_Scalar value,
                                        GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_build_Scalar_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns,
                                        GrB_Scalar value, GrB_Descriptor descriptor);
GrB_Info GxB_Vector_extractTuples_Vector(GrB_Vector indices, GrB_Vector values, GrB_Vector v,
                                         GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_extractTuples_Vector(GrB_Vector rows, GrB_Vector columns, GrB_Vector values,
                                         GrB_Matrix A, GrB_Descriptor descriptor);

/* ---- Rearranging entries ---- */

/* Diagonal k lies above the main one if k is positive. The first makes a new matrix. */
GrB_Info GrB_Matrix_diag(GrB_Matrix *C, GrB_Vector v, int64_t k);
GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor descriptor);
GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor descriptor);

/* The tiles form an m-by-n grid, listed row by row. split makes them. */
GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix *tiles, GrB_Index m, GrB_Index n,
                           GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_split(GrB_Matrix *tiles, GrB_Index m, GrB_Index n, const GrB_Index *tile_nrows,
                          const GrB_Index *tile_ncols, GrB_Matrix A, GrB_Descriptor descriptor);

/* Entries keep their rank among the places, counted along rows or along columns. */
GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_column, GrB_Index nrows, GrB_Index ncols,
                            GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix *C, GrB_Matrix A, bool by_column, GrB_Index nrows,
                               GrB_Index ncols, GrB_Descriptor descriptor);

/* Sorts each row by value. The second output tells where each value was; either may be null. */
GrB_Info GxB_Vector_sort(GrB_Vector w, GrB_Vector p, GrB_BinaryOp before, GrB_Vector u,
                         GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp before, GrB_Matrix A,
                         GrB_Descriptor descriptor);
