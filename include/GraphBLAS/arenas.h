/* Arenas: further allocators, from which an object's header and its arrays may come.
 *
 * Arena 0 is the allocator of GrB_init or GxB_init. New objects take the arenas that the fields
 * GxB_ARENA_HEADER and GxB_ARENA_DATA name in the thread's context, or else in GrB_GLOBAL. Arrays
 * that are packed, unpacked or serialized belong to that data arena too. */

#define GxB_NARENAS 8

/* Add an arena's number to one of these, and GrB_Global_get_VOID gives its function. */
#define GxB_ARENA_MALLOC 0x10000
#define GxB_ARENA_CALLOC 0x20000
#define GxB_ARENA_REALLOC 0x30000
#define GxB_ARENA_FREE 0x40000

/* Sets up an arena from 1 to GxB_NARENAS - 1, once. The second and third functions may be null. */
GrB_Info GxB_arena_init(int arena, void *(*malloc_function)(size_t),
                        void *(*calloc_function)(size_t, size_t),
                        void *(*realloc_function)(void *, size_t), void (*free_function)(void *));
GrB_Info GxB_arena_initialized(int *flag, int arena);

/* Moves an object to other arenas, which may change its handle. */
GrB_Info GxB_Matrix_set_arenas(GrB_Matrix *A, int header_arena, int data_arena);
GrB_Info GxB_Vector_set_arenas(GrB_Vector *v, int header_arena, int data_arena);
GrB_Info GxB_Scalar_set_arenas(GrB_Scalar *s, int header_arena, int data_arena);

/* ---- Each is the function of the same name without _arena, in the arenas given ---- */

GrB_Info GxB_Scalar_new_arena(GrB_Scalar *s, GrB_Type type, int header_arena, int data_arena);
GrB_Info GxB_Vector_new_arena(GrB_Vector *v, GrB_Type type, GrB_Index size, int header_arena,
                              int data_arena);
GrB_Info GxB_Matrix_new_arena(GrB_Matrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols,
                              int header_arena, int data_arena);
GrB_Info GxB_Scalar_dup_arena(GrB_Scalar *s, GrB_Scalar t, int header_arena, int data_arena);
GrB_Info GxB_Vector_dup_arena(GrB_Vector *w, GrB_Vector u, int header_arena, int data_arena);
GrB_Info GxB_Matrix_dup_arena(GrB_Matrix *C, GrB_Matrix A, int header_arena, int data_arena);
GrB_Info GxB_Matrix_diag_arena(GrB_Matrix *C, GrB_Vector v, int64_t k, int header_arena,
                               int data_arena);
GrB_Info GxB_Matrix_reshapeDup_arena(GrB_Matrix *C, GrB_Matrix A, bool by_column, GrB_Index nrows,
                                     GrB_Index ncols, int header_arena, int data_arena,
                                     GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_split_arena(GrB_Matrix *tiles, GrB_Index m, GrB_Index n,
                                const GrB_Index *tile_nrows, const GrB_Index *tile_ncols,
                                GrB_Matrix A, int header_arena, int data_arena,
                                GrB_Descriptor descriptor);
GrB_Info GxB_Vector_serialize_arena(void **blob, GrB_Index *size, GrB_Vector u, int data_arena,
                                    GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_serialize_arena(void **blob, GrB_Index *size, GrB_Matrix A, int data_arena,
                                    GrB_Descriptor descriptor);
GrB_Info GxB_Vector_deserialize_arena(GrB_Vector *w, GrB_Type type, const void *blob,
                                      GrB_Index size, int header_arena, int data_arena,
                                      GrB_Descriptor descriptor);
GrB_Info GxB_Matrix_deserialize_arena(GrB_Matrix *C, GrB_Type type, const void *blob,
                                      GrB_Index size, int header_arena, int data_arena,
                                      GrB_Descriptor descriptor);
GrB_Info GxB_Container_new_arena(GxB_Container *container, int header_arena, int data_arena);

GrB_Info GxB_Context_new_arena(GxB_Context *context, int header_arena);
GrB_Info GxB_Descriptor_new_arena(GrB_Descriptor *descriptor, int header_arena);
GrB_Info GxB_Iterator_new_arena(GxB_Iterator *iterator, int header_arena);
GrB_Info GxB_Type_new_arena(GrB_Type *type, size_t size, const char *name, const char *definition,
                            int header_arena);
GrB_Info GxB_UnaryOp_new_arena(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype,
                               GrB_Type xtype, const char *name, const char *definition,
                               int header_arena);
GrB_Info GxB_BinaryOp_new_arena(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype,
                                GrB_Type xtype, GrB_Type ytype, const char *name,
                                const char *definition, int header_arena);
GrB_Info GxB_IndexUnaryOp_new_arena(GrB_IndexUnaryOp *op, GxB_index_unary_function function,
                                    GrB_Type ztype, GrB_Type xtype, GrB_Type ytype,
                                    const char *name, const char *definition, int header_arena);
GrB_Info GxB_IndexBinaryOp_new_arena(GxB_IndexBinaryOp *op, GxB_index_binary_function function,
                                     GrB_Type ztype, GrB_Type xtype, GrB_Type ytype,
                                     GrB_Type theta_type, const char *name, const char *definition,
                                     int header_arena);
GrB_Info GxB_BinaryOp_new_IndexOp_arena(GrB_BinaryOp *op, GxB_IndexBinaryOp index_op,
                                        GrB_Scalar theta, int header_arena);
GrB_Info GxB_Semiring_new_arena(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply,
                                int header_arena);

#define DxB_MONOID_NEW(prefix, suffix, T)                                                       \
    GrB_Info prefix##_Monoid_new_arena##suffix(GrB_Monoid *monoid, GrB_BinaryOp op, T identity, \
                                               int header_arena);                               \
    GrB_Info prefix##_Monoid_terminal_new_arena##suffix(GrB_Monoid *monoid, GrB_BinaryOp op,    \
                                                        T identity, T terminal, int header_arena)
DxB_FOR_EACH_TYPE(DxB_MONOID_NEW, GxB);
DxB_MONOID_NEW(GxB, _UDT, void *);
#undef DxB_MONOID_NEW
