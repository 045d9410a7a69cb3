/* The random driver. A trial draws one case of one operation from a seed, runs it on the library
 * and on the model, and compares every object involved. Doc/testing.md says how to steer it. */
#ifndef TEST_DRIVER_H
#define TEST_DRIVER_H

#include "dioid.h"
#include "model/model.h"

#define COUNT_OF(array) ((int64_t)(sizeof(array) / sizeof *(array)))

/* ---- Running trials (trial.c) ---- */

typedef enum {
    MODE_cpu,
    MODE_starved,        /* on the CPU, with each allocation of a call failing in turn */
    MODE_gpu,            /* the calls under test run on the GPU, and none may decline */
    MODE_mixed,          /* every call picks its side at random */
    MODE_capped,         /* on the GPU, with too little memory there */
    MODE_starved_device, /* on the GPU, with each device allocation of a call failing in turn */
    MODE_starved_host    /* the same with each host allocation */
} trial_mode;

void run_trials(trial_mode mode, const char *operation, void (*run_case)(void));

/* A call under test. It may be made more than once, until it stops running out of memory. */
#define CALL(call)                 \
    do {                           \
        begin_call(#call);         \
        while (must_retry(call)) { \
        }                          \
    } while (0)
void begin_call(const char *text);
bool must_retry(GrB_Info info);

/* A call that only prepares or inspects. */
#define MUST(call) must_succeed(#call, call)
void must_succeed(const char *text, GrB_Info info);

/* ---- Device memory (device_memory.c), as support.h has for the host's ---- */

/* Once the GPU is open, and before it holds anything. */
void count_device_blocks(void);
int64_t live_device_blocks(void);
void allow_device_allocations(int64_t count);
bool allow_all_device_allocations(void);

/* ---- Describing the case (report.c) ---- */

void begin_report(const char *name, bool verbose);
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));
void say_value(value x);
void say_entries(dense A);
/* Names the call in progress, for a failure or a crash. */
void say_calling(const char *text);
void print_report(void);
/* Prints what has been said, and ends the test. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* ---- Random numbers (random.c) ---- */

/* `pick` makes the choices that a GPU compiles a kernel for. They are the same for a run of
 * neighbouring seeds, which differ in what `draw` chooses, so one compile serves many cases.
 * `toss` decides what differs between modes, so that a seed is the same case in all of them. */
void seed_random(const char *operation, int64_t seed);
int64_t pick(int64_t bound);
int64_t draw(int64_t bound);
int64_t toss(int64_t bound);
int64_t draw_between(int64_t least, int64_t most);
void shuffle(int64_t *items, int64_t count);

#define PICK_FROM(array) ((array)[pick(COUNT_OF(array))])
#define DRAW_FROM(array) ((array)[draw(COUNT_OF(array))])

/* ---- Types, values and operators (values.c, operators.c) ---- */

/* Floating-point sums are exact in any order on SMALL values, and products on UNITS. */
typedef enum { UNITS, SMALL, EXTREME } palette;

typedef struct {
    type_code type; /* of everything, unless types are mixed */
    bool mixed_types, aliasing;
    palette values;
} trial_theme;

extern trial_theme theme;

void pick_theme(void);
void limit_values(palette most);
type_code pick_type(void);
type_code pick_built_in_type(void);
value draw_value(type_code type);

const char *type_name(type_code type);
size_t type_size(type_code type);
GrB_Type type_handle(type_code type);
void store_value(void *array, int64_t k, value x);
value load_value(type_code type, const void *array, int64_t k);

/* X(prefix, name, C type) */
#define REAL_TYPES(X)        \
    X(GrB, BOOL, bool)       \
    X(GrB, UINT8, uint8_t)   \
    X(GrB, UINT16, uint16_t) \
    X(GrB, UINT32, uint32_t) \
    X(GrB, UINT64, uint64_t) \
    X(GrB, INT8, int8_t)     \
    X(GrB, INT16, int16_t)   \
    X(GrB, INT32, int32_t)   \
    X(GrB, INT64, int64_t)   \
    X(GrB, FP32, float)      \
    X(GrB, FP64, double)
#define BUILT_IN_TYPES(X) REAL_TYPES(X) X(GxB, FC32, GxB_FC32_t) X(GxB, FC64, GxB_FC64_t)

/* What an operator is wanted for. */
typedef enum {
    UNARY = 1,
    BINARY = 2,
    ACCUMULATOR = 4, /* binary, and not positional */
    INDEX_UNARY = 8,
    SELECTOR = 16,
    MONOID = 32,
    ORDER = 64
} role;

void create_user_algebra(void);
void free_user_algebra(void);
extern GrB_Type user_types[2];

function pick_function(role wanted, const char *name);
function pick_monoid(void);
/* The caller frees the semiring. */
GrB_Semiring pick_semiring(function *monoid, function *multiplier);
GrB_UnaryOp unary_handle(function f);
GrB_BinaryOp binary_handle(function f); /* null for no operator */
GrB_IndexUnaryOp index_unary_handle(function f);
GrB_Monoid monoid_handle(function f);

/* ---- Shapes and contents (shapes.c, index_lists.c) ---- */

#define LARGEST_SIZE ((int64_t)1 << 60)

typedef struct {
    axis rows, columns;
    bool is_vector;
} shape;

/* Axes any two of which make a matrix of modest size. None is longer than `largest`. */
void draw_axes(axis *axes, int count, int64_t largest);
shape draw_shape(bool is_vector, int64_t largest);
shape matrix_shape(axis rows, axis columns);
shape vector_shape(axis rows);
shape transposed_if(bool transpose, shape form);
bool is_plain(axis along);
/* An index on the axis, or near one; 0 if the axis is empty. */
int64_t draw_index(axis along);
/* A few of the values are false if `as_mask`. */
dense draw_content(type_code type, shape form, bool as_mask);

/* An index list, both as the library takes it and as the model does. */
typedef struct {
    const GrB_Index *array;
    GrB_Index count;
    selection selected;
} index_list;

enum {
    MAY_REPEAT = 1,
    ONLY_MODELLED = 2 /* no index that the axis leaves out */
};

index_list draw_index_list(const char *name, axis from, int rules);
index_list whole_axis(axis from);
index_list single_index(const char *name, axis from);

/* ---- Library objects beside their models (objects.c, operands.c) ---- */

/* At most one of the handles is set. */
typedef struct {
    const char *name;
    dense content; /* what it must hold when the trial ends */
    GrB_Matrix matrix;
    GrB_Vector vector;
    GrB_Scalar scalar;
} operand;

typedef struct {
    type_code type;
    GrB_Index count, *rows, *columns;
    void *values;
} tuples;

tuples tuples_new(type_code type, int64_t capacity);
void append_tuple(tuples *list, place where, value x);
GrB_Info build_from(operand *A, tuples list, GrB_BinaryOp duplicates);
GrB_Info build_iso_from(operand *A, tuples list, GrB_Scalar x);
GrB_Info set_element(operand *A, place where, GrB_Scalar x);
GrB_Info remove_element(operand *A, place where);
GrB_Info wait_for(operand *A);
void set_sparsity(operand *A, int control);
void store_scalar(GrB_Scalar scalar_object, value x);
value scalar_content(GrB_Scalar x, type_code type);
void check_value(const char *name, place where, value want, value got);
void check_entry_count(const operand *A);
void check_operand(const operand *A);

/* These belong to the trial, which checks and frees them at its end. */
operand *operand_new(const char *name, dense content);
/* An empty object, with its storage drawn at random. */
operand *empty_operand(const char *name, type_code type, shape form);
operand *operand_holding(const char *name, dense content, bool is_vector);
/* May be an earlier operand of the same shape and type. */
operand *draw_operand(const char *name, type_code type, shape form);
operand *draw_mask(type_code type, shape form);
/* No later operand will be one of those drawn so far. */
void forbid_aliases(void);
operand *scalar_holding(value x, type_code type);
/* Shares A's arrays, if the library does that, and so shows a write that strays into them. */
void keep_duplicate(const operand *A);
void edit_entries(operand *A, int64_t count);
void for_each_operand(void (*visit)(operand *A));
void check_operands(void);
void free_operands(void);

/* ---- What most calls have in common (arguments.c) ---- */

/* A scalar argument: a GrB_Scalar if `object` is set, else a C value. */
typedef struct {
    value content;
    GrB_Scalar object;
} scalar;

scalar scalar_argument(const char *name, value x);

/* Calls the form of `function` that suits the scalar s, which goes between two lists. */
#define WITH_SCALAR(function, before, s, after)                               \
    ((s).object ? function##_Scalar(SPREAD before, (s).object, SPREAD after)  \
     : (s).content.type == T_INT64                                            \
         ? function##_INT64(SPREAD before, (s).content.integer, SPREAD after) \
     : (s).content.type == T_FP64                                             \
         ? function##_FP64(SPREAD before, (s).content.real, SPREAD after)     \
         : function##_UDT(SPREAD before, &(s).content.user, SPREAD after))
#define SPREAD(...) __VA_ARGS__

typedef struct {
    operand *C, *M; /* M has null handles if there is no mask */
    write_rule rule;
    GrB_BinaryOp accumulator;
    GrB_Descriptor descriptor;
} output;

/* The first three arguments of a call. */
#define MATRIX_OUT(out) (out).C->matrix, (out).M->matrix, (out).accumulator
#define VECTOR_OUT(out) (out).C->vector, (out).M->vector, (out).accumulator

/* The choices about an output that call for a kernel of their own. */
typedef struct {
    type_code type, mask_type;
    function accumulator;
} output_types;

output_types pick_output_types(void);
output draw_masked_output(output_types types, shape form, shape mask_form, bool transpose_first,
                          bool transpose_second);
output draw_output(shape form, bool transpose_first, bool transpose_second);
GrB_Descriptor descriptor_for(write_rule rule, bool transpose_first, bool transpose_second);
void free_descriptors(void);
void expect_written(output out, dense T);
/* A's content, or its transpose. */
dense input(const operand *A, bool transpose);

/* ---- One case of each operation (case_*.c) ---- */

/* clang-format off */
#define OPERATIONS(X)                                                                         \
    X(mxm) X(mxv) X(vxm) X(kronecker) X(ewise_add) X(ewise_multiply) X(ewise_union)           \
    X(apply) X(apply_bound) X(apply_index) X(select) X(reduce_rows) X(reduce_all) X(sort)     \
    X(extract) X(assign) X(assign_scalar) X(subassign) X(subassign_scalar) X(assign_line)     \
    X(transpose) X(diag) X(concat) X(split) X(reshape) X(resize) X(build) X(elements)    \
    X(sum) X(best) X(topk) X(batch) X(import) X(export)
/* clang-format on */

#define DECLARE_CASE(name) void case_##name(void);
OPERATIONS(DECLARE_CASE)

#endif
