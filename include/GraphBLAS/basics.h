/* What every chapter needs: indices, return codes, handles, and the life of the library. */

typedef uint64_t GrB_Index;
#define GrB_INDEX_MAX ((GrB_Index)(1ULL << 60) - 1)
#define GxB_INDEX_MAX ((GrB_Index)(1ULL << 60)) /* the largest dimension */

#define GrB_NULL NULL
#define GrB_INVALID_HANDLE NULL

/* The size of a buffer that holds any type's or operator's C name. */
#define GxB_MAX_NAME_LEN 128

#define GxB_HAVE_COMPLEX_C99
__extension__ typedef float _Complex GxB_FC32_t;
__extension__ typedef double _Complex GxB_FC64_t;
#ifdef __cplusplus
#define GxB_CMPLXF(real, imaginary) (__extension__ GxB_FC32_t{(float)(real), (float)(imaginary)})
#define GxB_CMPLX(real, imaginary) (__extension__ GxB_FC64_t{(double)(real), (double)(imaginary)})
#else
#define GxB_CMPLXF(real, imaginary) __builtin_complex((float)(real), (float)(imaginary))
#define GxB_CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#endif

/* Negative codes are errors. GrB_error and DxB_error tell the cause. */
typedef enum {
    GrB_SUCCESS = 0,
    GrB_NO_VALUE = 1,     /* there is no entry at that place */
    GxB_EXHAUSTED = 7089, /* an iterator has passed the end */

    GrB_UNINITIALIZED_OBJECT = -1,
    GrB_NULL_POINTER = -2,
    GrB_INVALID_VALUE = -3,
    GrB_INVALID_INDEX = -4,
    GrB_DOMAIN_MISMATCH = -5,
    GrB_DIMENSION_MISMATCH = -6,
    GrB_OUTPUT_NOT_EMPTY = -7,
    GrB_NOT_IMPLEMENTED = -8,
    GrB_ALREADY_SET = -9,

    GrB_PANIC = -101,
    GrB_OUT_OF_MEMORY = -102,
    GrB_INSUFFICIENT_SPACE = -103,
    GrB_INVALID_OBJECT = -104,
    GrB_INDEX_OUT_OF_BOUNDS = -105,
    GrB_EMPTY_OBJECT = -106,

    GxB_JIT_ERROR = -7001, /* C text that was given in place of a function did not compile */
    GxB_GPU_ERROR = -7002,
    GxB_OUTPUT_IS_READONLY = -7003
} GrB_Info;

/* Handles are opaque. Each has a type of its own, so that _Generic can tell them apart. The
 * tags are SuiteSparse's, which some clients spell out. */
typedef struct GB_Type_opaque *GrB_Type;
typedef struct GB_UnaryOp_opaque *GrB_UnaryOp;
typedef struct GB_BinaryOp_opaque *GrB_BinaryOp;
typedef struct GB_IndexUnaryOp_opaque *GrB_IndexUnaryOp;
typedef struct GB_IndexBinaryOp_opaque *GxB_IndexBinaryOp;
typedef struct GB_SelectOp_opaque *GxB_SelectOp;
typedef struct GB_Monoid_opaque *GrB_Monoid;
typedef struct GB_Semiring_opaque *GrB_Semiring;
typedef struct GB_Scalar_opaque *GrB_Scalar;
typedef struct GB_Vector_opaque *GrB_Vector;
typedef struct GB_Matrix_opaque *GrB_Matrix;
typedef struct GB_Descriptor_opaque *GrB_Descriptor;
typedef struct GB_Context_opaque *GxB_Context;
typedef struct GB_Global_opaque *GrB_Global;

typedef enum {
    GrB_NONBLOCKING = 0, /* work may still be pending when a call returns */
    GrB_BLOCKING = 1,
    GxB_BLOCKING_GPU = 7098,
    GxB_NONBLOCKING_GPU = 7099
} GrB_Mode;

/* One of these two comes before any other call. With GxB_init all host memory comes from the given
 * functions, of which the second and third may be null. */
GrB_Info GrB_init(int mode);
GrB_Info GxB_init(int mode, void *(*malloc_function)(size_t),
                  void *(*calloc_function)(size_t, size_t),
                  void *(*realloc_function)(void *, size_t), void (*free_function)(void *));
GrB_Info GrB_finalize(void);
/* Whether the library is between GrB_init and GrB_finalize, and whether it is not. */
GrB_Info GxB_initialized(int *flag);
GrB_Info GxB_finalized(int *flag);
GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion);

/* For pthread_atfork. A program needs none of them, since Dioid registers handlers of its own. */
void GxB_atfork_prepare(void);
void GxB_atfork_parent(void);
void GxB_atfork_child(void);

typedef enum { GrB_COMPLETE = 0, GrB_MATERIALIZE = 1 } GrB_WaitMode;

/* How much GxB_fprint says. Every level checks the object. */
typedef enum {
    GxB_SILENT = 0,
    GxB_SUMMARY = 1,
    GxB_SHORT = 2, /* the first few entries */
    GxB_COMPLETE = 3,
    GxB_SHORT_VERBOSE = 4, /* these two print every digit */
    GxB_COMPLETE_VERBOSE = 5
} GxB_Print_Level;

/* Methods that every kind of object has. Freeing sets the handle to null, and does nothing to a
 * null or built-in one. An error text belongs to its object. A null file is standard output. */
#define DxB_METHODS(Kind, print)                            \
    GrB_Info Kind##_free(Kind *object);                     \
    GrB_Info Kind##_wait(Kind object, int mode);            \
    GrB_Info Kind##_error(const char **error, Kind object); \
    GrB_Info print(Kind object, const char *name, int level, FILE *file)
DxB_METHODS(GrB_Type, GxB_Type_fprint);
DxB_METHODS(GrB_UnaryOp, GxB_UnaryOp_fprint);
DxB_METHODS(GrB_BinaryOp, GxB_BinaryOp_fprint);
DxB_METHODS(GrB_IndexUnaryOp, GxB_IndexUnaryOp_fprint);
DxB_METHODS(GxB_IndexBinaryOp, GxB_IndexBinaryOp_fprint);
DxB_METHODS(GrB_Monoid, GxB_Monoid_fprint);
DxB_METHODS(GrB_Semiring, GxB_Semiring_fprint);
DxB_METHODS(GrB_Scalar, GxB_Scalar_fprint);
DxB_METHODS(GrB_Vector, GxB_Vector_fprint);
DxB_METHODS(GrB_Matrix, GxB_Matrix_fprint);
DxB_METHODS(GrB_Descriptor, GxB_Descriptor_fprint);
DxB_METHODS(GxB_Context, GxB_Context_fprint);
#undef DxB_METHODS
