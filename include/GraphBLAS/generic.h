/* The polymorphic forms, for C11 only: each chooses a function by the types of its arguments.
 *
 * A GB_ macro here is a part of those choices, and not for clients to use. */

/* clang-format off */

/* The members of a typed family, by a value or by a pointer to values. */
#define GB_BY_TYPE(before, after, prefix, name) \
    before bool after: prefix##name##_BOOL, \
    before int8_t after: prefix##name##_INT8,   before uint8_t after: prefix##name##_UINT8, \
    before int16_t after: prefix##name##_INT16, before uint16_t after: prefix##name##_UINT16, \
    before int32_t after: prefix##name##_INT32, before uint32_t after: prefix##name##_UINT32, \
    before int64_t after: prefix##name##_INT64, before uint64_t after: prefix##name##_UINT64, \
    before float after: prefix##name##_FP32,    before double after: prefix##name##_FP64, \
    before GxB_FC32_t after: GxB##name##_FC32,  before GxB_FC64_t after: GxB##name##_FC64
#define GB_USER(prefix, name) void *: prefix##name##_UDT, const void *: prefix##name##_UDT
#define GB_VALUE(prefix, name) GB_BY_TYPE(, , prefix, name), GB_USER(prefix, name)
#define GB_ARRAY(prefix, name) \
    GB_BY_TYPE(, *, prefix, name), GB_BY_TYPE(const, *, prefix, name), GB_USER(prefix, name)
#define GB_VALUE_OR_SCALAR(x, name) _Generic((x), GB_VALUE(GrB, name), default: GrB##name##_Scalar)
#define GB_ARRAY_OR_SCALAR(x, name) _Generic((x), GB_ARRAY(GrB, name), default: GrB##name##_Scalar)

/* The vector or the matrix form. */
#define GB_BY_SHAPE(C, prefix, name) \
    _Generic((C), GrB_Vector: prefix##_Vector##name, GrB_Matrix: prefix##_Matrix##name)

/* CASE(prefix, kind, ...) for each kind of object but contexts, whose names are irregular. */
#define GB_BY_KIND(CASE, ...) \
    CASE(GrB, _Type, __VA_ARGS__),         CASE(GrB, _UnaryOp, __VA_ARGS__), \
    CASE(GrB, _BinaryOp, __VA_ARGS__),     CASE(GrB, _IndexUnaryOp, __VA_ARGS__), \
    CASE(GxB, _IndexBinaryOp, __VA_ARGS__), CASE(GrB, _Monoid, __VA_ARGS__), \
    CASE(GrB, _Semiring, __VA_ARGS__),     CASE(GrB, _Scalar, __VA_ARGS__), \
    CASE(GrB, _Vector, __VA_ARGS__),       CASE(GrB, _Matrix, __VA_ARGS__), \
    CASE(GrB, _Descriptor, __VA_ARGS__)

/* ---- Any object ---- */

#define GB_METHOD(prefix, Kind, star, name) prefix##Kind star: prefix##Kind##name
#define GB_METHODS(star, name) \
    GB_BY_KIND(GB_METHOD, star, name), GxB_Context star: GxB_Context##name

#define GrB_free(object) \
    _Generic((object), GB_METHODS(*, _free), GxB_Iterator *: GxB_Iterator_free, \
             GxB_Container *: GxB_Container_free)(object)
#define GrB_wait(object, mode) _Generic((object), GB_METHODS(, _wait))(object, mode)
#define GrB_error(error, object) _Generic((object), GB_METHODS(, _error))(error, object)

#define GB_PRINT(prefix, Kind, name) prefix##Kind: GxB##Kind##name
#define GxB_fprint(object, level, file) \
    _Generic((object), GB_BY_KIND(GB_PRINT, _fprint), GxB_Context: GxB_Context_fprint, \
             GxB_SelectOp: GxB_SelectOp_fprint)(object, #object, level, file)
#define GxB_print(object, level) GxB_fprint(object, level, NULL)

#define GB_GETTER(family, integer, value) \
    _Generic((value), GrB_Scalar: family##_get_Scalar, char *: family##_get_String, \
             int32_t *: family##_get##integer, size_t *: family##_get_SIZE, \
             void *: family##_get_VOID)
#define GB_GET(prefix, Kind, value) prefix##Kind: GB_GETTER(prefix##Kind, _INT32, value)
#define GrB_get(object, value, ...) \
    _Generic((object), GB_BY_KIND(GB_GET, value), GB_GET(GrB, _Global, value), \
             GxB_Context: GB_GETTER(GxB_Context, _INT, value), \
             void *: GB_GETTER(GxB_Serialized, _INT32, value), \
             const void *: GB_GETTER(GxB_Serialized, _INT32, value)) \
        (object, value, __VA_ARGS__)

#define GB_SETTER(family, integer, value) \
    _Generic((value), GrB_Scalar: family##_set_Scalar, char *: family##_set_String, \
             void *: family##_set_VOID, int32_t: family##_set##integer, \
             uint32_t: family##_set##integer, bool: family##_set##integer)
#define GB_SET(prefix, Kind, value) prefix##Kind: GB_SETTER(prefix##Kind, _INT32, value)
#define GrB_set(object, value, ...) \
    _Generic((object), GB_BY_KIND(GB_SET, value), GB_SET(GrB, _Global, value), \
             GxB_Context: GB_SETTER(GxB_Context, _INT, value)) \
        (object, value, __VA_ARGS__)

#define GB_OPTION(first, verb) \
    _Generic((first), GrB_Vector: GxB_Vector_Option##verb, \
             GrB_Matrix: GxB_Matrix_Option##verb, GrB_Descriptor: GxB_Desc##verb, \
             GxB_Context: GxB_Context##verb, default: GxB_Global_Option##verb)
#define GxB_get(first, ...) GB_OPTION(first, _get)(first, __VA_ARGS__)
#define GxB_set(first, ...) GB_OPTION(first, _set)(first, __VA_ARGS__)

/* ---- Monoids ---- */

#define GrB_Monoid_new(monoid, op, identity) \
    _Generic((identity), GB_VALUE(GrB, _Monoid_new))(monoid, op, identity)
#define GxB_Monoid_terminal_new(monoid, op, identity, terminal) \
    _Generic((identity), GB_VALUE(GxB, _Monoid_terminal_new))(monoid, op, identity, terminal)
#define GxB_Monoid_new_arena(monoid, op, identity, arena) \
    _Generic((identity), GB_VALUE(GxB, _Monoid_new_arena))(monoid, op, identity, arena)
#define GxB_Monoid_terminal_new_arena(monoid, op, identity, ...) \
    _Generic((identity), GB_VALUE(GxB, _Monoid_terminal_new_arena))(monoid, op, identity, __VA_ARGS__)

/* ---- Entries ---- */

#define GrB_Scalar_setElement(s, x) _Generic((x), GB_VALUE(GrB, _Scalar_setElement))(s, x)
#define GrB_Vector_setElement(w, x, i) GB_VALUE_OR_SCALAR(x, _Vector_setElement)(w, x, i)
#define GrB_Matrix_setElement(C, x, i, j) GB_VALUE_OR_SCALAR(x, _Matrix_setElement)(C, x, i, j)
#define GrB_Scalar_extractElement(x, s) _Generic((x), GB_ARRAY(GrB, _Scalar_extractElement))(x, s)
#define GrB_Vector_extractElement(x, v, i) GB_ARRAY_OR_SCALAR(x, _Vector_extractElement)(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) \
    GB_ARRAY_OR_SCALAR(x, _Matrix_extractElement)(x, A, i, j)
#define GxB_Scalar_setElement(s, x) GrB_Scalar_setElement(s, x)
#define GxB_Scalar_extractElement(x, s) GrB_Scalar_extractElement(x, s)

#define GrB_Vector_build(w, indices, values, count, dup) \
    _Generic((values), GB_ARRAY(GrB, _Vector_build))(w, indices, values, count, dup)
#define GrB_Matrix_build(C, rows, columns, values, count, dup) \
    _Generic((values), GB_ARRAY(GrB, _Matrix_build))(C, rows, columns, values, count, dup)
#define GrB_Vector_extractTuples(indices, values, count, v) \
    _Generic((values), GB_ARRAY(GrB, _Vector_extractTuples))(indices, values, count, v)
#define GrB_Matrix_extractTuples(rows, columns, values, count, A) \
    _Generic((values), GB_ARRAY(GrB, _Matrix_extractTuples))(rows, columns, values, count, A)
#define GrB_Matrix_import(A, type, nrows, ncols, Ap, Ai, Ax, ...) \
    _Generic((Ax), GB_ARRAY(GrB, _Matrix_import))(A, type, nrows, ncols, Ap, Ai, Ax, __VA_ARGS__)
#define GrB_Matrix_export(Ap, Ai, Ax, ...) \
    _Generic((Ax), GB_ARRAY(GrB, _Matrix_export))(Ap, Ai, Ax, __VA_ARGS__)

#define GxB_resize(C, ...) GB_BY_SHAPE(C, GrB, _resize)(C, __VA_ARGS__)
#define GxB_sort(C, ...) GB_BY_SHAPE(C, GxB, _sort)(C, __VA_ARGS__)

/* ---- Operations ---- */

#define GB_BY_ALGEBRA(op, name) \
    _Generic((op), GrB_BinaryOp: name##_BinaryOp, GrB_Monoid: name##_Monoid, \
             GrB_Semiring: name##_Semiring)
#define GB_PAIRWISE(C, op, name) \
    _Generic((C), GrB_Vector: GB_BY_ALGEBRA(op, GrB_Vector##name), \
             GrB_Matrix: GB_BY_ALGEBRA(op, GrB_Matrix##name))
#define GrB_eWiseMult(C, Mask, accum, op, A, B, descriptor) \
    GB_PAIRWISE(C, op, _eWiseMult)(C, Mask, accum, op, A, B, descriptor)
#define GrB_eWiseAdd(C, Mask, accum, op, A, B, descriptor) \
    GB_PAIRWISE(C, op, _eWiseAdd)(C, Mask, accum, op, A, B, descriptor)
#define GxB_eWiseUnion(C, ...) GB_BY_SHAPE(C, GxB, _eWiseUnion)(C, __VA_ARGS__)
#define GrB_kronecker(C, Mask, accum, op, A, B, descriptor) \
    GB_BY_ALGEBRA(op, GrB_Matrix_kronecker)(C, Mask, accum, op, A, B, descriptor)

/* x and y are the two arguments after the operator. */
#define GB_APPLY(name, op, x, y, ...) \
    _Generic((op), GrB_UnaryOp: GrB##name, \
             GrB_IndexUnaryOp: GB_VALUE_OR_SCALAR(y, name##_IndexOp), \
             GrB_BinaryOp: _Generic((x), GB_VALUE(GrB, name##_BinaryOp1st), \
                                    GrB_Scalar: GrB##name##_BinaryOp1st_Scalar, \
                                    default: GB_VALUE_OR_SCALAR(y, name##_BinaryOp2nd)))
#define GrB_apply(C, Mask, accum, op, ...) \
    _Generic((C), GrB_Vector: GB_APPLY(_Vector_apply, op, __VA_ARGS__, ), \
             GrB_Matrix: GB_APPLY(_Matrix_apply, op, __VA_ARGS__, )) \
        (C, Mask, accum, op, __VA_ARGS__)

#define GrB_select(C, Mask, accum, op, A, y, descriptor) \
    _Generic((C), GrB_Vector: GB_VALUE_OR_SCALAR(y, _Vector_select), \
             GrB_Matrix: GB_VALUE_OR_SCALAR(y, _Matrix_select)) \
        (C, Mask, accum, op, A, y, descriptor)
#define GxB_select(C, ...) GB_BY_SHAPE(C, GxB, _select)(C, __VA_ARGS__)

/* The fourth argument is the input when reducing to a scalar, and the operator otherwise. */
#define GB_REDUCE(name, sum, op) \
    _Generic((sum), GB_ARRAY(GrB, name), \
             default: _Generic((op), GrB_BinaryOp: GrB##name##_BinaryOp_Scalar, \
                               default: GrB##name##_Monoid_Scalar))
#define GrB_reduce(sum, second, third, fourth, ...) \
    _Generic((fourth), GrB_Vector: GB_REDUCE(_Vector_reduce, sum, third), \
             GrB_Matrix: GB_REDUCE(_Matrix_reduce, sum, third), \
             GrB_Monoid: GrB_Matrix_reduce_Monoid, \
             GrB_BinaryOp: GrB_Matrix_reduce_BinaryOp) \
        (sum, second, third, fourth, __VA_ARGS__)

#define GrB_extract(C, Mask, accum, A, ...) \
    _Generic((C), GrB_Matrix: GrB_Matrix_extract, \
             GrB_Vector: _Generic((A), GrB_Vector: GrB_Vector_extract, \
                                  GrB_Matrix: GrB_Col_extract)) \
        (C, Mask, accum, A, __VA_ARGS__)

/* A vector goes into a column if a list follows it, and into a row if an index does. */
#define GB_ASSIGN(prefix, verb, C, A, rows) \
    _Generic((C), \
        GrB_Vector: _Generic((A), GB_VALUE(prefix, _Vector##verb), \
            GrB_Scalar: prefix##_Vector##verb##_Scalar, \
            default: prefix##_Vector##verb), \
        default: _Generic((A), GB_VALUE(prefix, _Matrix##verb), \
            GrB_Scalar: prefix##_Matrix##verb##_Scalar, \
            GrB_Vector: _Generic((rows), GrB_Index *: prefix##_Col##verb, \
                const GrB_Index *: prefix##_Col##verb, default: prefix##_Row##verb), \
            default: prefix##_Matrix##verb))
#define GrB_assign(C, Mask, accum, A, rows, ...) \
    GB_ASSIGN(GrB, _assign, C, A, rows)(C, Mask, accum, A, rows, __VA_ARGS__)
#define GxB_subassign(C, Mask, accum, A, rows, ...) \
    GB_ASSIGN(GxB, _subassign, C, A, rows)(C, Mask, accum, A, rows, __VA_ARGS__)

/* clang-format on */
