/* Descriptors, contexts, and the fields that GrB_get and GrB_set reach. */

/* Fields of both GrB_GLOBAL and contexts. */
#define GxB_NTHREADS 7086
#define GxB_CHUNK 7087 /* the least work that earns a thread */
#define GxB_GPU_ID 7088
#define GxB_GPU_IDS 7101
#define GxB_NGPUS 7102
#define GxB_ARENA_DATA 7105 /* these two are fields of objects too */
#define GxB_ARENA_HEADER 7106

/* ---- Descriptors ---- */

typedef enum {
    GrB_OUTP = 0,
    GrB_MASK = 1,
    GrB_INP0 = 2,
    GrB_INP1 = 3,
    GxB_AxB_METHOD = 7090,
    GxB_SORT = 7091,
    GxB_COMPRESSION = 7092,
    GxB_IMPORT = 7093,
    GxB_ROWINDEX_LIST = 7094, /* these three say how a vector stands for a list */
    GxB_COLINDEX_LIST = 7095,
    GxB_VALUE_LIST = 7096
} GrB_Desc_Field;

typedef enum {
    GrB_DEFAULT = 0,
    GxB_DEFAULT = 0,
    GrB_REPLACE = 1,   /* delete the output's entries outside the mask */
    GrB_COMP = 2,      /* complement the mask */
    GrB_TRAN = 3,      /* transpose an input */
    GrB_STRUCTURE = 4, /* ignore the mask's values */
    GrB_COMP_STRUCTURE = 6,
    GxB_USE_INDICES = 7060, /* the list is the vector's indices */
    GxB_IS_STRIDE = 7061,   /* the vector holds GxB_BEGIN, GxB_END and GxB_INC */
    GxB_SECURE_IMPORT = 7080,
    GxB_AxB_GUSTAVSON = 7081,
    GxB_AxB_DOT = 7083,
    GxB_AxB_HASH = 7084,
    GxB_AxB_SAXPY = 7085
} GrB_Desc_Value;
#define GxB_FAST_IMPORT ((int)GrB_DEFAULT)
#define GxB_USE_VALUES ((int)GrB_DEFAULT)

/* Values of GxB_COMPRESSION. Add a level to LZ4HC or ZSTD. */
#define GxB_COMPRESSION_NONE (-1)
#define GxB_COMPRESSION_DEFAULT 0
#define GxB_COMPRESSION_LZ4 1000
#define GxB_COMPRESSION_LZ4HC 2000
#define GxB_COMPRESSION_ZSTD 3000

GrB_Info GrB_Descriptor_new(GrB_Descriptor *descriptor);
GrB_Info GrB_Descriptor_set(GrB_Descriptor descriptor, int field, int value);

/* R replaces, S takes the mask's structure, C complements it, T0 and T1 transpose an input. */
#define DxB_TRANSPOSES(d) d##T0, d##T1, d##T0T1
extern GrB_Descriptor DxB_TRANSPOSES(GrB_DESC_), GrB_DESC_C, DxB_TRANSPOSES(GrB_DESC_C), GrB_DESC_S,
    DxB_TRANSPOSES(GrB_DESC_S), GrB_DESC_SC, DxB_TRANSPOSES(GrB_DESC_SC), GrB_DESC_R,
    DxB_TRANSPOSES(GrB_DESC_R), GrB_DESC_RC, DxB_TRANSPOSES(GrB_DESC_RC), GrB_DESC_RS,
    DxB_TRANSPOSES(GrB_DESC_RS), GrB_DESC_RSC, DxB_TRANSPOSES(GrB_DESC_RSC);
#undef DxB_TRANSPOSES

/* ---- Contexts: the parallelism of the calls that one thread makes ---- */

typedef enum {
    GxB_CONTEXT_NTHREADS = GxB_NTHREADS,
    GxB_CONTEXT_CHUNK = GxB_CHUNK,
    GxB_CONTEXT_GPU_ID = GxB_GPU_ID,
    GxB_CONTEXT_GPU_IDS = GxB_GPU_IDS,
    GxB_CONTEXT_NGPUS = GxB_NGPUS
} GxB_Context_Field;

/* In force wherever no other context is engaged. */
extern GxB_Context GxB_CONTEXT_WORLD;

GrB_Info GxB_Context_new(GxB_Context *context);
GrB_Info GxB_Context_engage(GxB_Context context);
GrB_Info GxB_Context_disengage(GxB_Context context);

/* ---- Fields ---- */

extern struct GB_Global_opaque *const GrB_GLOBAL;

typedef enum {
    GrB_OUTP_FIELD = 0,
    GrB_MASK_FIELD = 1,
    GrB_INP0_FIELD = 2,
    GrB_INP1_FIELD = 3,
    GrB_NAME = 10,

    GrB_LIBRARY_VER_MAJOR = 11,
    GrB_LIBRARY_VER_MINOR = 12,
    GrB_LIBRARY_VER_PATCH = 13,
    GrB_API_VER_MAJOR = 14,
    GrB_API_VER_MINOR = 15,
    GrB_API_VER_PATCH = 16,
    GrB_BLOCKING_MODE = 17,

    GrB_STORAGE_ORIENTATION_HINT = 100,
    GrB_EL_TYPE_CODE = 102,
    GrB_INP0_TYPE_CODE = 103,
    GrB_INP1_TYPE_CODE = 104,
    GrB_OUTP_TYPE_CODE = 105,
    GrB_EL_TYPE_STRING = 106,
    GrB_INP0_TYPE_STRING = 107,
    GrB_INP1_TYPE_STRING = 108,
    GrB_OUTP_TYPE_STRING = 109,
    GrB_SIZE = 110,

    GxB_JIT_C_NAME = 7041,
    GxB_JIT_C_DEFINITION = 7042,
    GxB_MONOID_IDENTITY = 7043,
    GxB_MONOID_TERMINAL = 7044,
    GxB_MONOID_OPERATOR = 7045,
    GxB_SEMIRING_MONOID = 7046,
    GxB_SEMIRING_MULTIPLY = 7047,
    GxB_THETA_TYPE_CODE = 7050,
    GxB_THETA_TYPE_STRING = 7051,
    GxB_THETA = 7052
} GrB_Field;

/* More fields, which GrB_get and GrB_set take as well. */
typedef enum {
    /* Storage. */
    GxB_HYPER_SWITCH = 7000,
    GxB_BITMAP_SWITCH = 7001,
    GxB_FORMAT = 7002,
    GxB_SPARSITY_STATUS = 7034,
    GxB_IS_HYPER = 7035,
    GxB_SPARSITY_CONTROL = 7036,
    GxB_HYPER_HASH = 7048,
    GxB_ROWINDEX_INTEGER_HINT = 7053,
    GxB_COLINDEX_INTEGER_HINT = 7054,
    GxB_OFFSET_INTEGER_HINT = 7056,
    GxB_ROWINDEX_INTEGER_BITS = 7057,
    GxB_COLINDEX_INTEGER_BITS = 7058,
    GxB_OFFSET_INTEGER_BITS = 7059,
    GxB_WILL_WAIT = 7076,
    GxB_IS_READONLY = 7078,
    GxB_ISO = 7079,

    /* Facts about the library. */
    GxB_MODE = 7003,
    GxB_LIBRARY_NAME = 7004,
    GxB_LIBRARY_VERSION = 7005,
    GxB_LIBRARY_DATE = 7006,
    GxB_LIBRARY_ABOUT = 7007,
    GxB_LIBRARY_URL = 7008,
    GxB_LIBRARY_LICENSE = 7009,
    GxB_LIBRARY_COMPILE_DATE = 7010,
    GxB_LIBRARY_COMPILE_TIME = 7011,
    GxB_API_VERSION = 7012,
    GxB_API_DATE = 7013,
    GxB_API_ABOUT = 7014,
    GxB_API_URL = 7015,
    GxB_COMPILER_VERSION = 7016,
    GxB_COMPILER_NAME = 7017,
    GxB_LIBRARY_OPENMP = 7018,
    GxB_MALLOC_FUNCTION = 7037,
    GxB_CALLOC_FUNCTION = 7038,
    GxB_REALLOC_FUNCTION = 7039,
    GxB_FREE_FUNCTION = 7040,
    GxB_NGPUS_MAX = 7103,

    /* Resources. */
    GxB_GLOBAL_NTHREADS = GxB_NTHREADS,
    GxB_GLOBAL_CHUNK = GxB_CHUNK,
    GxB_GLOBAL_GPU_ID = GxB_GPU_ID,
    GxB_GLOBAL_GPU_IDS = GxB_GPU_IDS,
    GxB_GLOBAL_NGPUS = GxB_NGPUS,
    GxB_MEMORY_POOL = 7022,

    /* Printing. */
    GxB_BURBLE = 7019,
    GxB_PRINTF = 7020,
    GxB_FLUSH = 7021,
    GxB_PRINT_1BASED = 7023,
    GxB_INCLUDE_READONLY_STATISTICS = 7077,
    GxB_PRINT_FUNCTION = 7104, /* of a user type */

    /* Compiling at run time. */
    GxB_JIT_C_COMPILER_NAME = 7024,
    GxB_JIT_C_COMPILER_FLAGS = 7025,
    GxB_JIT_C_LINKER_FLAGS = 7026,
    GxB_JIT_C_LIBRARIES = 7027,
    GxB_JIT_C_PREFACE = 7028,
    GxB_JIT_C_CONTROL = 7029,
    GxB_JIT_CACHE_PATH = 7030,
    GxB_JIT_C_CMAKE_LIBS = 7031,
    GxB_JIT_USE_CMAKE = 7032,
    GxB_JIT_ERROR_LOG = 7033,
    GxB_JIT_CUDA_PREFACE = 7100
} GxB_Option_Field;

typedef enum {
    GxB_JIT_OFF = 0,
    GxB_JIT_PAUSE = 1,
    GxB_JIT_RUN = 2,
    GxB_JIT_LOAD = 3,
    GxB_JIT_ON = 4
} GxB_JIT_Control;

typedef enum {
    GrB_UDT_CODE = 0,
    GrB_BOOL_CODE = 1,
    GrB_INT8_CODE = 2,
    GrB_UINT8_CODE = 3,
    GrB_INT16_CODE = 4,
    GrB_UINT16_CODE = 5,
    GrB_INT32_CODE = 6,
    GrB_UINT32_CODE = 7,
    GrB_INT64_CODE = 8,
    GrB_UINT64_CODE = 9,
    GrB_FP32_CODE = 10,
    GrB_FP64_CODE = 11,
    GxB_FC32_CODE = 7070,
    GxB_FC64_CODE = 7071
} GrB_Type_Code;

typedef enum { GrB_ROWMAJOR = 0, GrB_COLMAJOR = 1, GrB_BOTH = 2, GrB_UNKNOWN = 3 } GrB_Orientation;
typedef enum { GxB_BY_ROW = 0, GxB_BY_COL = 1, GxB_NO_FORMAT = -1 } GxB_Format_Value;
extern const GxB_Format_Value GxB_FORMAT_DEFAULT;

/* GxB_SPARSITY_STATUS is one of these four, and GxB_SPARSITY_CONTROL any sum of them. */
#define GxB_HYPERSPARSE 1
#define GxB_SPARSE 2
#define GxB_BITMAP 4
#define GxB_FULL 8
#define GxB_ANY_SPARSITY (GxB_HYPERSPARSE + GxB_SPARSE + GxB_BITMAP + GxB_FULL)
#define GxB_AUTO_SPARSITY GxB_ANY_SPARSITY

/* Values of GxB_HYPER_SWITCH, and the length of the global GxB_BITMAP_SWITCH. */
extern const double GxB_HYPER_DEFAULT, GxB_ALWAYS_HYPER, GxB_NEVER_HYPER;
#define GxB_NBITMAP_SWITCH 8

/* The SIZE form of get tells how many bytes the String or VOID form would write. */
#define DxB_FIELD_METHODS(Kind, integer)                                  \
    GrB_Info Kind##_get_Scalar(Kind object, GrB_Scalar value, int field); \
    GrB_Info Kind##_get_String(Kind object, char *value, int field);      \
    GrB_Info Kind##_get##integer(Kind object, int32_t *value, int field); \
    GrB_Info Kind##_get_SIZE(Kind object, size_t *value, int field);      \
    GrB_Info Kind##_get_VOID(Kind object, void *value, int field);        \
    GrB_Info Kind##_set_Scalar(Kind object, GrB_Scalar value, int field); \
    GrB_Info Kind##_set_String(Kind object, char *value, int field);      \
    GrB_Info Kind##_set##integer(Kind object, int32_t value, int field);  \
    GrB_Info Kind##_set_VOID(Kind object, void *value, int field, size_t size)
DxB_FIELD_METHODS(GrB_Global, _INT32);
DxB_FIELD_METHODS(GrB_Type, _INT32);
DxB_FIELD_METHODS(GrB_UnaryOp, _INT32);
DxB_FIELD_METHODS(GrB_BinaryOp, _INT32);
DxB_FIELD_METHODS(GrB_IndexUnaryOp, _INT32);
DxB_FIELD_METHODS(GxB_IndexBinaryOp, _INT32);
DxB_FIELD_METHODS(GrB_Monoid, _INT32);
DxB_FIELD_METHODS(GrB_Semiring, _INT32);
DxB_FIELD_METHODS(GrB_Scalar, _INT32);
DxB_FIELD_METHODS(GrB_Vector, _INT32);
DxB_FIELD_METHODS(GrB_Matrix, _INT32);
DxB_FIELD_METHODS(GrB_Descriptor, _INT32);
DxB_FIELD_METHODS(GxB_Context, _INT);
#undef DxB_FIELD_METHODS
