/* Moving whole objects in and out of the library: by copy, as a blob, or by handing arrays over. */

/* ---- Import and export, which copy. Lengths count elements. ---- */

typedef enum { GrB_CSR_FORMAT = 0, GrB_CSC_FORMAT = 1, GrB_COO_FORMAT = 2 } GrB_Format;

#define DxB_IMPORT_EXPORT(prefix, suffix, T)                                                       \
    GrB_Info prefix##_Matrix_import##suffix(GrB_Matrix *A, GrB_Type type, GrB_Index nrows,         \
                                            GrB_Index ncols, const GrB_Index *Ap,                  \
                                            const GrB_Index *Ai, const T *Ax, GrB_Index Ap_length, \
                                            GrB_Index Ai_length, GrB_Index Ax_length, int format); \
    GrB_Info prefix##_Matrix_export##suffix(GrB_Index *Ap, GrB_Index *Ai, T *Ax,                   \
                                            GrB_Index *Ap_length, GrB_Index *Ai_length,            \
                                            GrB_Index *Ax_length, int format, GrB_Matrix A)
DxB_FOR_EACH_TYPE(DxB_IMPORT_EXPORT, GrB);
DxB_IMPORT_EXPORT(GrB, _UDT, void);

GrB_Info GrB_Matrix_exportSize(GrB_Index *Ap_length, GrB_Index *Ai_length, GrB_Index *Ax_length,
                               int format, GrB_Matrix A);
GrB_Info GrB_Matrix_exportHint(GrB_Format *format, GrB_Matrix A);

/* ---- Serialization. Only a user type need be passed to deserialize. ---- */

GrB_Info GrB_Matrix_serializeSize(GrB_Index *size, GrB_Matrix A);
GrB_Info GrB_Matrix_serialize(void *blob, GrB_Index *size, GrB_Matrix A);
GrB_Info GrB_Matrix_deserialize(GrB_Matrix *C, GrB_Type type, const void *blob, GrB_Index size);

/* These allocate the blob, which the client frees. */
GrB_Info GxB_Matrix_serialize(void **blob, GrB_Index *size, GrB_Matrix A,
                              GrB_Descriptor descriptor);
GrB_Info GxB_Vector_serialize(void **blob, GrB_Index *size, GrB_Vector u,
                              GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_deserialize(GrB_Matrix *C, GrB_Type type, const void *blob, GrB_Index size,
                                GrB_Descriptor descriptor);
GrB_Info GxB_Vector_deserialize(GrB_Vector *w, GrB_Type type, const void *blob, GrB_Index size,
                                GrB_Descriptor descriptor);

GrB_Info GxB_Serialized_get_Scalar(const void *blob, GrB_Scalar value, int field, size_t size);
GrB_Info GxB_Serialized_get_String(const void *blob, char *value, int field, size_t size);
GrB_Info GxB_Serialized_get_INT32(const void *blob, int32_t *value, int field, size_t size);
GrB_Info GxB_Serialized_get_SIZE(const void *blob, size_t *value, int field, size_t size);
GrB_Info GxB_Serialized_get_VOID(const void *blob, void *value, int field, size_t size);

/* ---- Pack and unpack, which hand arrays over ----
 *
 * pack takes the client's arrays and sets its pointers to null; unpack leaves the object empty. The
 * import and export forms also make and free the object. Sizes are in bytes. The indices of a
 * jumbled row may be out of order; unpacking with a null `jumbled` sorts them. */

/* The parameters of each layout are listed once. `out` is nothing on the way in, and a star on the
 * way out. */
#define DxB_SPARSE(out)                                                                      \
    GrB_Index **Ap, GrB_Index **Ai, void **Ax, GrB_Index out Ap_size, GrB_Index out Ai_size, \
        GrB_Index out Ax_size, bool out iso, bool out jumbled
#define DxB_HYPERSPARSE(out)                                                               \
    GrB_Index **Ap, GrB_Index **Ah, GrB_Index **Ai, void **Ax, GrB_Index out Ap_size,      \
        GrB_Index out Ah_size, GrB_Index out Ai_size, GrB_Index out Ax_size, bool out iso, \
        GrB_Index out nvec, bool out jumbled
#define DxB_BITMAP(out)                                                                 \
    int8_t **Ab, void **Ax, GrB_Index out Ab_size, GrB_Index out Ax_size, bool out iso, \
        GrB_Index out nvals
#define DxB_FULL(out) void **Ax, GrB_Index out Ax_size, bool out iso
#define DxB_SPARSE_VECTOR(out)                                                             \
    GrB_Index **Ai, void **Ax, GrB_Index out Ai_size, GrB_Index out Ax_size, bool out iso, \
        GrB_Index out nvals, bool out jumbled
#define DxB_Matrix_SHAPE(out) GrB_Type out type, GrB_Index out nrows, GrB_Index out ncols
#define DxB_Vector_SHAPE(out) GrB_Type out type, GrB_Index out size

#define DxB_HAND_OVER(Kind, suffix, LAYOUT)                                                 \
    GrB_Info GxB##Kind##_pack##suffix(GrB##Kind A, LAYOUT(), GrB_Descriptor descriptor);    \
    GrB_Info GxB##Kind##_unpack##suffix(GrB##Kind A, LAYOUT(*), GrB_Descriptor descriptor); \
    GrB_Info GxB##Kind##_import##suffix(GrB##Kind *A, DxB##Kind##_SHAPE(), LAYOUT(),        \
                                        GrB_Descriptor descriptor);                         \
    GrB_Info GxB##Kind##_export##suffix(GrB##Kind *A, DxB##Kind##_SHAPE(*), LAYOUT(*),      \
                                        GrB_Descriptor descriptor)
DxB_HAND_OVER(_Matrix, _CSR, DxB_SPARSE);
DxB_HAND_OVER(_Matrix, _CSC, DxB_SPARSE);
DxB_HAND_OVER(_Matrix, _HyperCSR, DxB_HYPERSPARSE);
DxB_HAND_OVER(_Matrix, _HyperCSC, DxB_HYPERSPARSE);
DxB_HAND_OVER(_Matrix, _BitmapR, DxB_BITMAP);
DxB_HAND_OVER(_Matrix, _BitmapC, DxB_BITMAP);
DxB_HAND_OVER(_Matrix, _FullR, DxB_FULL);
DxB_HAND_OVER(_Matrix, _FullC, DxB_FULL);
DxB_HAND_OVER(_Vector, _CSC, DxB_SPARSE_VECTOR);
DxB_HAND_OVER(_Vector, _Bitmap, DxB_BITMAP);
DxB_HAND_OVER(_Vector, _Full, DxB_FULL);

GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor descriptor);
GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor descriptor);

/* ---- Containers, which hold an object's arrays as full vectors ---- */

struct GxB_Container_struct {
    uint64_t nrows, ncols;
    int64_t nrows_nonempty, ncols_nonempty; /* -1 if unknown */
    uint64_t nvals;
    uint64_t u64_future[11];
    int32_t format;      /* GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL */
    int32_t orientation; /* GrB_ROWMAJOR or GrB_COLMAJOR */
    int32_t header_arena;
    uint32_t u32_future[13];
    GrB_Vector p, h, b, i, x; /* offsets, row names, presence, indices, values */
    GrB_Vector vector_future[11];
    GrB_Matrix Y;
    GrB_Matrix matrix_future[15];
    bool iso, jumbled;
    bool bool_future[30];
    void *void_future[16];
};
typedef struct GxB_Container_struct *GxB_Container;

GrB_Info GxB_Container_new(GxB_Container *container);
GrB_Info GxB_Container_free(GxB_Container *container);
GrB_Info GxB_load_Matrix_from_Container(GrB_Matrix A, GxB_Container container,
                                        GrB_Descriptor descriptor);
GrB_Info GxB_load_Vector_from_Container(GrB_Vector v, GxB_Container container,
                                        GrB_Descriptor descriptor);
GrB_Info GxB_unload_Matrix_into_Container(GrB_Matrix A, GxB_Container container,
                                          GrB_Descriptor descriptor);
GrB_Info GxB_unload_Vector_into_Container(GrB_Vector v, GxB_Container container,
                                          GrB_Descriptor descriptor);

/* An array becomes a full vector, and the reverse. It changes owner if `handling` is GrB_DEFAULT,
 * and stays the client's if it is GxB_IS_READONLY. The number of its arena is added to either.
 * A read-only array is read in place, and an object that holds one refuses to be written. */
GrB_Info GxB_Vector_load(GrB_Vector v, void **values, GrB_Type type, uint64_t count, uint64_t bytes,
                         int handling, GrB_Descriptor descriptor);
GrB_Info GxB_Vector_unload(GrB_Vector v, void **values, GrB_Type *type, uint64_t *count,
                           uint64_t *bytes, int *handling, GrB_Descriptor descriptor);

#undef DxB_IMPORT_EXPORT
#undef DxB_SPARSE
#undef DxB_HYPERSPARSE
#undef DxB_BITMAP
#undef DxB_FULL
#undef DxB_SPARSE_VECTOR
#undef DxB_Matrix_SHAPE
#undef DxB_Vector_SHAPE
#undef DxB_HAND_OVER
