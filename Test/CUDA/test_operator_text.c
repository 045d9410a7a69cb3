/* Every built-in operator and cast gives what the host's loop gives, both as the text of a special
 * kernel and as a formula that a general one chooses. */
#include "core/arithmetic.h"
#include "core/memory.h"
#include "core/options.h"
#include "device.h"
#include "runtime/compiler.h"
#include "runtime/facts.h"
#include "runtime/kernel_files.h"
#include "runtime/operator_text.h"

LIBRARY_SUITE(operator_text);

static const double edges[] = {0,       1,    -1,    2,        -2.5,      3,      0.5,     7,
                               8,       -8,   9,     17,       32,        -33,    39,      64,
                               -64,     127,  -128,  255,      65535,     0x1p31, -0x1p31, 0x1p63,
                               -0x1p63, 1e30, 1e-40, INFINITY, -INFINITY, NAN};
enum {
    EDGE_COUNT = DIO_LENGTH(edges),
    FINITE_COUNT = 16, /* of those, the modest ones, of which complex values are made */
    COUNT = EDGE_COUNT * EDGE_COUNT,
    THREADS = 64,
    ARRAY_BYTES = COUNT * sizeof(GxB_FC64_t),
    CASE_CAPACITY = DIO_OPCODE_COUNT + DIO_USER_TYPE
};

/* An operator, and the type to which its result is cast. */
typedef struct {
    dio_function f;
    const dio_type *result;
} test_case;

/* Every operator on the type that the device has, turned one way or another, and every cast. */
static int list_cases(test_case *cases, const dio_type *type)
{
    int count = 0;
    for (int opcode = 0; opcode < DIO_OPCODE_COUNT; opcode++) {
        const dio_operator *op = dio_built_in(opcode, type);
        if (op && dio_device_supports(op, NULL))
            cases[count++] = (test_case){{op, opcode % 2, opcode % 3 == 0}, op->z_type};
    }
    for (int to = 0; to < DIO_USER_TYPE; to++)
        cases[count++] = (test_case){{.op = dio_built_in(DIO_IDENTITY, type)}, &dio_types[to]};
    return count;
}

/* One kernel runs any of the cases. Value k has x at (k, 30) and y at (40, 50). */
static dio_text source_for(const test_case *cases, int count)
{
    dio_text text = {0};
    for (const dio_kernel_file *file = dio_kernel_files; file->name; file++)
        if (strcmp(file->name, "algebra.cuh") == 0)
            dio_text_append(&text, "%s", file->text);
    for (int c = 0; c < count; c++) {
        char name[16];
        snprintf(name, sizeof name, "F%d", c);
        dio_text_function(&text, name, cases[c].f);
    }
    dio_text_append(&text,
                    "extern \"C\" __global__ void run(int which, char *z)\n{\n"
                    "const int k = blockIdx.x * blockDim.x + threadIdx.x;\n"
                    "char *x = z + %d, *y = x + %d;\n",
                    ARRAY_BYTES, ARRAY_BYTES);
    for (int c = 0; c < count; c++)
        dio_text_append(&text,
                        "if (which == %d && k < %d) ((%s *)z)[k] = dio_cast<%s>(F%d::apply("
                        "((F%d::X *)x)[k], ((F%d::Y *)y)[k], k, 30, 40, 50));\n",
                        c, COUNT, cases[c].result->c_name, cases[c].result->c_name, c, c, c);
    dio_text_append(&text, "}\n");
    OK(text.info);
    return text;
}

Test(operator_text, compiles_with_nvrtc)
{
    char compiler[DIO_COMPILER_NAME_CAPACITY];
    if (dio_nvrtc_open(compiler, 90) != GrB_SUCCESS)
        cr_skip_test("%s", dio_error_text());
    for (const dio_type *type = dio_types; type < dio_types + DIO_USER_TYPE; type++) {
        test_case cases[CASE_CAPACITY];
        dio_image image = {0};
        dio_text text = source_for(cases, list_cases(cases, type));
        OK(dio_nvrtc_compile(&image, text.characters, NULL));
        free(image.bytes);
        dio_text_release(&text);
    }
}

static void fill(GxB_FC64_t *array, const dio_type *type, int period)
{
    memset(array, 0, ARRAY_BYTES);
    for (int k = 0; type && k < COUNT; k++) {
        const int edge = k / period % EDGE_COUNT;
        const GxB_FC64_t value = type->code < DIO_FC32
                                     ? edges[edge]
                                     : GxB_CMPLX(edges[edge % FINITE_COUNT], edges[edge / 3]);
        dio_cast((char *)array + k * type->size, type, &value, GxB_FC64, 1);
    }
}

/* Integers are equal, and the rest agree within rounding. */
static bool agree(const char *got, const char *want, const dio_type *type)
{
    if (type->code < DIO_FP32)
        return memcmp(got, want, type->size) == 0;
    GxB_FC64_t a = 0, b = 0;
    dio_cast(&a, GxB_FC64, got, type, 1);
    dio_cast(&b, GxB_FC64, want, type, 1);
    const bool single = type->code == DIO_FP32 || type->code == DIO_FC32;
    return a == b || (a != a && b != b) ||
           (isfinite(cabs(b)) &&
            cabs(a - b) <= (single ? 1e-5 * cabs(b) + 1e-43 : 1e-13 * cabs(b)));
}

static void compare(void *kernel, void *device, const test_case *test, int which)
{
    static GxB_FC64_t arrays[3][COUNT], uncast[COUNT], want[COUNT];
    static int64_t positions[4][COUNT];
    const dio_type *type = test->result;
    for (int k = 0; k < 4 * COUNT; k++)
        positions[k / COUNT][k % COUNT] = k < COUNT ? k : 20 + k / COUNT * 10;
    fill(arrays[1], dio_function_x(test->f), 1);
    fill(arrays[2], dio_function_y(test->f), EDGE_COUNT);
    dio_function_run(test->f, &(dio_batch){COUNT, uncast, arrays[1], arrays[2], positions[0],
                                           positions[1], positions[2], positions[3]});
    dio_cast(want, type, uncast, test->f.op->z_type, COUNT);

    OK(dio_driver->upload(the_gpu(), device, arrays, sizeof arrays));
    OK(dio_driver->launch(the_gpu(), kernel,
                          &(dio_launch){dio_divide_up(COUNT, THREADS), THREADS, 0, 2,
                                        (const void *[]){&which, (const void *)&device},
                                        (size_t[]){sizeof which, sizeof device}, false}));
    OK(dio_driver->download(the_gpu(), arrays[0], device, ARRAY_BYTES));

    int k = 0;
    while (k < COUNT &&
           agree((char *)arrays[0] + k * type->size, (char *)want + k * type->size, type))
        k++;
    cr_expect_eq(k, COUNT, "%s, cast to %s, differs on edges %d and %d", test->f.op->handle.name,
                 type->c_name, k % EDGE_COUNT, k / EDGE_COUNT);
}

Test(operator_text, agrees_with_the_host_on_edge_values)
{
    void *device = NULL;
    const char *description = NULL;
    if (dio_gpu_await(NULL, &description) != GrB_SUCCESS)
        cr_skip_test("%s", description);
    char compiler[DIO_COMPILER_NAME_CAPACITY];
    OK(dio_driver->open_compiler(compiler, the_gpu()->chip.architecture));
    dio_device_lock();
    OK(dio_device->allocate(dio_device, &device, 3 * ARRAY_BYTES));

    for (const dio_type *type = dio_types; type < dio_types + DIO_USER_TYPE; type++) {
        test_case cases[CASE_CAPACITY];
        const int count = list_cases(cases, type);
        dio_text text = source_for(cases, count);
        dio_image image = {0};
        void *module = NULL, *kernel = NULL;
        OK(dio_driver->compile(&image, text.characters, NULL));
        OK(dio_driver->load(the_gpu(), &module, &image));
        OK(dio_driver->find_kernel(the_gpu(), &kernel, module, "run"));
        for (int c = 0; c < count; c++)
            compare(kernel, device, &cases[c], c);
        dio_driver->unload(the_gpu(), module);
        free(image.bytes);
        dio_text_release(&text);
    }

    dio_device->release(dio_device, device, 3 * ARRAY_BYTES);
    dio_device_unlock();
    dio_gpu_close();
}

static void *load_general_kernel(void **module, int form)
{
    dio_text text = {0};
    dio_image image = {0};
    void *kernel = NULL;
    OK(dio_general_text(&text, "general.cuh", form));
    dio_text_append(
        &text,
        "extern \"C\" __global__ void run(int, char *z)\n{\n"
        "const int k = dio_thread();\nchar *x = z + %d, *y = x + %d;\n"
        "if (k < %d) dio_store(z, k, dio_cast<Target::Value>(dio_call<Function>("
        "dio_load<Left::Value>(x, k), dio_load<Right::Value>(y, k), {k, 30}, {40, 50})));\n}\n",
        ARRAY_BYTES, ARRAY_BYTES, COUNT);
    OK(dio_driver->compile(&image, text.characters, NULL));
    OK(dio_driver->load(the_gpu(), module, &image));
    OK(dio_driver->find_kernel(the_gpu(), &kernel, *module, "run"));
    free(image.bytes);
    dio_text_release(&text);
    return kernel;
}

static int facts_for(dio_variant_facts *facts, const test_case *test)
{
    const dio_type *x = dio_function_x(test->f), *y = dio_function_y(test->f);
    dio_variant variant = dio_variant_of("");
    dio_variant_values(&variant, "Target", test->result);
    dio_variant_values(&variant, "Left", x ? x : GrB_BOOL);
    dio_variant_values(&variant, "Right", y ? y : GrB_BOOL);
    dio_variant_function(&variant, "Function", test->f);
    return dio_variant_facts_of(facts, &variant);
}

Test(operator_text, general_kernels_agree_with_the_host_on_edge_values)
{
    void *device = NULL;
    char compiler[DIO_COMPILER_NAME_CAPACITY];
    if (dio_gpu_await(NULL, NULL) != GrB_SUCCESS)
        stand_in_use(false);
    dio_gpu_close();
    dio_gpu *gpu = the_gpu();
    OK(dio_driver->open_compiler(compiler, gpu->chip.architecture));
    dio_device_lock();
    OK(dio_device->allocate(dio_device, &device, 3 * ARRAY_BYTES));

    for (int form = DIO_COMPACT; form <= DIO_COMPLETE; form++) {
        void *module = NULL, *kernel = load_general_kernel(&module, form);
        for (const dio_type *type = dio_types; type < dio_types + DIO_USER_TYPE; type++) {
            test_case cases[CASE_CAPACITY];
            for (int c = 0, count = list_cases(cases, type); c < count; c++) {
                dio_variant_facts facts = {0};
                const int needed = facts_for(&facts, &cases[c]);
                cr_assert(needed >= DIO_COMPACT, "%s", cases[c].f.op->handle.name);
                if (needed > form)
                    continue;
                OK(dio_driver->set_variable(gpu, module, "dio_facts", &facts, sizeof facts));
                compare(kernel, device, &cases[c], c);
            }
        }
        dio_driver->unload(gpu, module);
    }
    dio_device->release(dio_device, device, 3 * ARRAY_BYTES);
    dio_device_unlock();
}

/* The test above compiles its own kernel. This one runs those that came with the library. */
Test(operator_text, truth_values_become_floats_in_the_librarys_general_kernels)
{
    const char *description = NULL;
    if (dio_gpu_await(NULL, &description) != GrB_SUCCESS)
        cr_skip_test("%s", description);
    OK(DxB_Option_set(DxB_DEVICE, DxB_DEVICE_GPU));
    dio_options.kernels = DIO_GENERAL_KERNELS;
    const struct {
        GrB_BinaryOp op;
        const char *want;
    } cases[] = {{GxB_LOR_FP32, "0 1 1 1"},
                 {GxB_LAND_FP32, "0 0 0 1"},
                 {GxB_LXOR_FP32, "0 1 1 0"},
                 {GxB_ISEQ_FC32, "1 0 0 1"},
                 {GxB_ISNE_FC32, "0 1 1 0"}};
    GrB_Matrix A = matrix_of(GrB_FP32, "0 0 2 2"), B = matrix_of(GrB_FP32, "0 2 0 2");
    GrB_Matrix C = matrix_of(GrB_FP32, ". . . .");
    for (int k = 0; k < DIO_LENGTH(cases); k++) {
        const int64_t launches = counter(DxB_GENERAL_LAUNCHES);
        OK(GrB_eWiseMult(C, NULL, NULL, cases[k].op, A, B, NULL));
        MATRIX_IS(C, cases[k].want);
        cr_assert_gt(counter(DxB_GENERAL_LAUNCHES), launches);
    }
    OK(GrB_free(&A));
    OK(GrB_free(&B));
    OK(GrB_free(&C));
}
