/* The operations. Each computes a result T and then does C<Mask> = accum(C, T).
 *
 * The mask, the accumulator and the descriptor may be null. An output may also be an input. */

/* The parameters with which operations on vectors and on matrices begin. */
#define DxB_INTO_W GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum
#define DxB_INTO_C GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum

/* ---- Products ---- */

GrB_Info GrB_mxm(DxB_INTO_C, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor descriptor);
GrB_Info GrB_mxv(DxB_INTO_W, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                 GrB_Descriptor descriptor);
GrB_Info GrB_vxm(DxB_INTO_W, GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                 GrB_Descriptor descriptor);

GrB_Info GrB_transpose(DxB_INTO_C, GrB_Matrix A, GrB_Descriptor descriptor);

/* ---- Entry by entry ----
 *
 * eWiseMult has the entries that both inputs have. eWiseAdd has those that either has, and copies a
 * value that meets no other. Of a semiring, eWiseAdd takes the monoid and the rest the multiplier.
 */

#define DxB_PAIRWISE(suffix)                                                                      \
    GrB_Info GrB_Vector_eWiseMult##suffix(DxB_INTO_W, GrB##suffix op, GrB_Vector u, GrB_Vector v, \
                                          GrB_Descriptor descriptor);                             \
    GrB_Info GrB_Matrix_eWiseMult##suffix(DxB_INTO_C, GrB##suffix op, GrB_Matrix A, GrB_Matrix B, \
                                          GrB_Descriptor descriptor);                             \
    GrB_Info GrB_Vector_eWiseAdd##suffix(DxB_INTO_W, GrB##suffix op, GrB_Vector u, GrB_Vector v,  \
                                         GrB_Descriptor descriptor);                              \
    GrB_Info GrB_Matrix_eWiseAdd##suffix(DxB_INTO_C, GrB##suffix op, GrB_Matrix A, GrB_Matrix B,  \
                                         GrB_Descriptor descriptor);                              \
    GrB_Info GrB_Matrix_kronecker##suffix(DxB_INTO_C, GrB##suffix op, GrB_Matrix A, GrB_Matrix B, \
                                          GrB_Descriptor descriptor)
DxB_PAIRWISE(_BinaryOp);
DxB_PAIRWISE(_Monoid);
DxB_PAIRWISE(_Semiring);

/* As eWiseAdd, but alpha and beta stand in for the missing entries of the two inputs. */
GrB_Info GxB_Vector_eWiseUnion(DxB_INTO_W, GrB_BinaryOp op, GrB_Vector u, GrB_Scalar alpha,
                               GrB_Vector v, GrB_Scalar beta, GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_eWiseUnion(DxB_INTO_C, GrB_BinaryOp op, GrB_Matrix A, GrB_Scalar alpha,
                               GrB_Matrix B, GrB_Scalar beta, GrB_Descriptor descriptor);

GrB_Info GrB_Vector_apply(DxB_INTO_W, GrB_UnaryOp op, GrB_Vector u, GrB_Descriptor descriptor);
GrB_Info GrB_Matrix_apply(DxB_INTO_C, GrB_UnaryOp op, GrB_Matrix A, GrB_Descriptor descriptor);

/* These bind one operand to a scalar. select keeps the entries for which its operator is true. */
#define DxB_BOUND(prefix, suffix, T)                                                              \
    GrB_Info prefix##_Vector_apply_BinaryOp1st##suffix(DxB_INTO_W, GrB_BinaryOp op, T x,          \
                                                       GrB_Vector u, GrB_Descriptor descriptor);  \
    GrB_Info prefix##_Matrix_apply_BinaryOp1st##suffix(DxB_INTO_C, GrB_BinaryOp op, T x,          \
                                                       GrB_Matrix A, GrB_Descriptor descriptor);  \
    GrB_Info prefix##_Vector_apply_BinaryOp2nd##suffix(DxB_INTO_W, GrB_BinaryOp op, GrB_Vector u, \
                                                       T y, GrB_Descriptor descriptor);           \
    GrB_Info prefix##_Matrix_apply_BinaryOp2nd##suffix(DxB_INTO_C, GrB_BinaryOp op, GrB_Matrix A, \
                                                       T y, GrB_Descriptor descriptor);           \
    GrB_Info prefix##_Vector_apply_IndexOp##suffix(DxB_INTO_W, GrB_IndexUnaryOp op, GrB_Vector u, \
                                                   T y, GrB_Descriptor descriptor);               \
    GrB_Info prefix##_Matrix_apply_IndexOp##suffix(DxB_INTO_C, GrB_IndexUnaryOp op, GrB_Matrix A, \
                                                   T y, GrB_Descriptor descriptor);               \
    GrB_Info prefix##_Vector_select##suffix(DxB_INTO_W, GrB_IndexUnaryOp op, GrB_Vector u, T y,   \
                                            GrB_Descriptor descriptor);                           \
    GrB_Info prefix##_Matrix_select##suffix(DxB_INTO_C, GrB_IndexUnaryOp op, GrB_Matrix A, T y,   \
                                            GrB_Descriptor descriptor)
DxB_FOR_EACH_TYPE(DxB_BOUND, GrB);
DxB_BOUND(GrB, _UDT, const void *);
DxB_BOUND(GrB, _Scalar, GrB_Scalar);

/* ---- Reductions ---- */

/* Sums each row. */
GrB_Info GrB_Matrix_reduce_Monoid(DxB_INTO_W, GrB_Monoid monoid, GrB_Matrix A,
                                  GrB_Descriptor descriptor);
GrB_Info GrB_Matrix_reduce_BinaryOp(DxB_INTO_W, GrB_BinaryOp op, GrB_Matrix A,
                                    GrB_Descriptor descriptor);

/* Sums everything. With no entries a C value becomes the identity, and a GrB_Scalar empty. */
#define DxB_REDUCE(prefix, suffix, Out, Op)                                                   \
    GrB_Info prefix##_Vector_reduce##suffix(Out sum, GrB_BinaryOp accum, Op op, GrB_Vector u, \
                                            GrB_Descriptor descriptor);                       \
    GrB_Info prefix##_Matrix_reduce##suffix(Out sum, GrB_BinaryOp accum, Op op, GrB_Matrix A, \
                                            GrB_Descriptor descriptor)
#define DxB_TYPED_REDUCE(prefix, suffix, T) DxB_REDUCE(prefix, suffix, T *, GrB_Monoid)
DxB_FOR_EACH_TYPE(DxB_TYPED_REDUCE, GrB);
DxB_REDUCE(GrB, _UDT, void *, GrB_Monoid);
DxB_REDUCE(GrB, _Monoid_Scalar, GrB_Scalar, GrB_Monoid);
DxB_REDUCE(GrB, _BinaryOp_Scalar, GrB_Scalar, GrB_BinaryOp);

/* ---- Submatrices ----
 *
 * A list of indices is an array with its length, or GrB_ALL. In place of the length, GxB_RANGE says
 * that the array holds a first and a last index, GxB_STRIDE that a step follows them, and
 * GxB_BACKWARDS that the step is to be subtracted. The _Vector forms take a vector for a list, or
 * null for all. */

extern const GrB_Index *GrB_ALL;
#define GxB_RANGE (INT64_MAX)
#define GxB_STRIDE (INT64_MAX - 1)
#define GxB_BACKWARDS (INT64_MAX - 2)
#define GxB_BEGIN 0
#define GxB_END 1
#define GxB_INC 2

#define DxB_ROWS const GrB_Index *rows, GrB_Index row_count
#define DxB_COLUMNS const GrB_Index *columns, GrB_Index column_count

#define DxB_EXTRACT(prefix, suffix, Rows, Columns)                                     \
    GrB_Info prefix##_Vector_extract##suffix(DxB_INTO_W, GrB_Vector u, Rows,           \
                                             GrB_Descriptor descriptor);               \
    GrB_Info prefix##_Matrix_extract##suffix(DxB_INTO_C, GrB_Matrix A, Rows, Columns,  \
                                             GrB_Descriptor descriptor);               \
    GrB_Info prefix##_Col_extract##suffix(DxB_INTO_W, GrB_Matrix A, Rows, GrB_Index j, \
                                          GrB_Descriptor descriptor)
DxB_EXTRACT(GrB, , DxB_ROWS, DxB_COLUMNS);
DxB_EXTRACT(GxB, _Vector, GrB_Vector rows, GrB_Vector columns);

/* The mask of assign has the shape of the output, and that of subassign the shape of the part. */
#define DxB_ASSIGN(prefix, verb, Rows, Columns)                                                  \
    GrB_Info prefix##_Vector##verb(DxB_INTO_W, GrB_Vector u, Rows, GrB_Descriptor descriptor);   \
    GrB_Info prefix##_Matrix##verb(DxB_INTO_C, GrB_Matrix A, Rows, Columns,                      \
                                   GrB_Descriptor descriptor);                                   \
    GrB_Info prefix##_Col##verb(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, \
                                Rows, GrB_Index j, GrB_Descriptor descriptor);                   \
    GrB_Info prefix##_Row##verb(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, \
                                GrB_Index i, Columns, GrB_Descriptor descriptor)
DxB_ASSIGN(GrB, _assign, DxB_ROWS, DxB_COLUMNS);
DxB_ASSIGN(GxB, _subassign, DxB_ROWS, DxB_COLUMNS);
DxB_ASSIGN(GxB, _assign_Vector, GrB_Vector rows, GrB_Vector columns);
DxB_ASSIGN(GxB, _subassign_Vector, GrB_Vector rows, GrB_Vector columns);

/* These assign one value to every place of the part. */
#define DxB_FILL(prefix, verb, T, Rows, Columns)                                      \
    GrB_Info prefix##_Vector##verb(DxB_INTO_W, T x, Rows, GrB_Descriptor descriptor); \
    GrB_Info prefix##_Matrix##verb(DxB_INTO_C, T x, Rows, Columns, GrB_Descriptor descriptor)
#define DxB_TYPED_FILL(prefix, suffix, T)                        \
    DxB_FILL(prefix, _assign##suffix, T, DxB_ROWS, DxB_COLUMNS); \
    DxB_FILL(GxB, _subassign##suffix, T, DxB_ROWS, DxB_COLUMNS)
DxB_FOR_EACH_TYPE(DxB_TYPED_FILL, GrB);
DxB_TYPED_FILL(GrB, _UDT, void *);
DxB_TYPED_FILL(GrB, _Scalar, GrB_Scalar);
DxB_FILL(GxB, _assign_Scalar_Vector, GrB_Scalar, GrB_Vector rows, GrB_Vector columns);
DxB_FILL(GxB, _subassign_Scalar_Vector, GrB_Scalar, GrB_Vector rows, GrB_Vector columns);

#undef DxB_INTO_W
#undef DxB_INTO_C
#undef DxB_PAIRWISE
#undef DxB_BOUND
#undef DxB_REDUCE
#undef DxB_TYPED_REDUCE
#undef DxB_ROWS
#undef DxB_COLUMNS
#undef DxB_EXTRACT
#undef DxB_ASSIGN
#undef DxB_FILL
#undef DxB_TYPED_FILL
