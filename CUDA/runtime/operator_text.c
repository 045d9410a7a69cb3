/* Writes types, operators and monoids as CUDA C++. */
#include "runtime/operator_text.h"

#include "algebra/c_tokens.h"
#include "algebra/self_contained.h"
#include "core/arithmetic.h"

#include <math.h>

/* Kernels hold values in registers and, a tile at a time, in shared memory. */
enum { LARGEST_DEVICE_TYPE = 128 };

static bool refuse(const char **reason, const char *why)
{
    if (reason)
        *reason = why;
    return false;
}

bool dio_device_supports_type(const dio_type *type, const char **reason)
{
    return type->size <= LARGEST_DEVICE_TYPE || refuse(reason, "a type is larger than 128 bytes");
}

bool dio_device_supports(const dio_operator *op, const char **reason)
{
    if (op->user && !(op->user->name && op->user->definition))
        return refuse(reason, "an operator has no C definition");
    if (op->opcode >= DIO_POW && op->opcode <= DIO_ATANH &&
        (op->z_type->code == DIO_FC32 || op->z_type->code == DIO_FC64))
        return refuse(reason, "complex powers, logarithms and trigonometry need the host");

    for (int k = 0; k < DIO_PARAMETER_COUNT; k++) {
        const dio_type *type = dio_parameter_type(op, k);
        if (type && !dio_device_supports_type(type, reason))
            return false;
        if (type && op->user && type->code == DIO_USER_TYPE && !(type->c_name && type->definition))
            return refuse(reason, "an operator's type has no C definition");
    }
    return !op->user || !dio_why_host_only(op) || refuse(reason, dio_why_host_only(op));
}

void dio_text_type_name(dio_text *text, const dio_type *type)
{
    if (!type || type->code != DIO_USER_TYPE) {
        dio_text_append(text, "%s", type ? type->c_name : "bool");
        return;
    }
    size_t word = sizeof(uint64_t);
    while (type->size % word != 0)
        word /= 2;
    dio_text_append(text, "dio_opaque<uint%d_t, %d>", (int)(8 * word), (int)(type->size / word));
}

static void write_alias(dio_text *text, const char *alias, const dio_type *type)
{
    dio_text_append(text, "    using %s = ", alias);
    dio_text_type_name(text, type);
    dio_text_append(text, ";\n");
}

static void write_flag(dio_text *text, const char *name, bool value)
{
    dio_text_append(text, "    static constexpr __device__ bool %s() { return %s; }\n", name,
                    value ? "true" : "false");
}

static void write_value(dio_text *text, const dio_type *type, const void *value)
{
    dio_text_append(text, "dio_from_words<");
    dio_text_type_name(text, type);
    for (size_t offset = 0; offset < type->size; offset += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)value + offset, dio_min(type->size - offset, sizeof word));
        dio_text_append(text, "%s0x%" PRIx64 "UL", offset ? ", " : ">(", word);
    }
    dio_text_append(text, ")");
}

/* ---- A client's function ---- */

/* In C, `abs` takes an int and `exp` a double, whatever they are given. C++ would choose an
 * overload by the argument, and `exp` of a float would overflow where the host's does not. */
static void write_c_functions(dio_text *text, const char *definition)
{
    dio_text_append(text, "__device__ inline int abs(int x) { return x < 0 ? -x : x; }\n"
                          "__device__ inline double dio_widen(float x) { return x; }\n"
                          "template <typename T> __device__ T dio_widen(T x) { return x; }\n");
    for (dio_token f = dio_first_token(dio_math_functions); f.length > 0; f = dio_token_after(f))
        if (memmem(definition, strlen(definition), f.start, (size_t)f.length))
            dio_text_append(text,
                            "template <typename... T> __device__ auto %.*s(T... x) "
                            "{ return ::%.*s(dio_widen(x)...); }\n",
                            f.length, f.start, f.length, f.start);
}

/* A namespace keeps these apart from the kernel's names, and from another copy of themselves. */
static void write_definitions(dio_text *text, const char *name, const dio_operator *op)
{
    dio_text_append(text, "#define restrict\nnamespace dio_%s_text {\n", name);
    write_c_functions(text, op->user->definition);
    dio_text_definitions(text, op);
    for (int k = 0; k < DIO_PARAMETER_COUNT; k++) {
        const dio_type *type = dio_parameter_type(op, k);
        if (type)
            dio_text_append(text,
                            "typedef %s dio_type_%d;\nstatic_assert(sizeof(dio_type_%d) == %zu);\n",
                            type->c_name, k, k, type->size);
    }
    dio_text_append(text, "}\n#undef restrict\n");
}

/* Values are copied to and from variables of the client's own types, which costs nothing once the
 * call is inlined. */
static void write_call(dio_text *text, const char *name, const dio_operator *op)
{
    static const char *const values[DIO_PARAMETER_COUNT] = {"z", "x", "y", "theta"};
    const dio_user_function *user = op->user;

    dio_text_append(text, "        Z z = {};\n");
    if (user->theta_type) {
        dio_text_append(text, "        const auto theta = ");
        write_value(text, user->theta_type, user->theta);
        dio_text_append(text, ";\n");
    }
    for (int k = 0; k < DIO_PARAMETER_COUNT; k++)
        if (dio_parameter_type(op, k))
            dio_text_append(text,
                            "        dio_%s_text::dio_type_%d v%d;\n        memcpy((void *)&v%d, "
                            "&%s, sizeof v%d);\n",
                            name, k, k, k, values[k], k);

    dio_text_append(text, "        dio_%s_text::%s(dio_pointer{&v0}, dio_pointer{&v1}", name,
                    user->name);
    if (op->reads_positions)
        dio_text_append(text, ", ix, jx");
    if (op->y_type)
        dio_text_append(text, ", dio_pointer{&v2}");
    if (user->theta_type)
        dio_text_append(text, ", iy, jy, dio_pointer{&v3}");
    dio_text_append(text, ");\n        memcpy((void *)&z, &v0, sizeof z);\n"
                          "        return dio_kept_floating(z);\n");
}

/* ---- Functions and monoids ---- */

static void begin_struct(dio_text *text, const char *name, const dio_operator *op)
{
    if (op->user)
        write_definitions(text, name, op);
    dio_text_append(text, "struct %s {\n", name);
    write_alias(text, "Z", op->z_type);
}

/* Ends the struct with the body of apply. */
static void end_struct(dio_text *text, const char *name, const dio_operator *op)
{
    dio_text_append(text, "    {\n");
    if (op->user) {
        write_call(text, name, op);
    } else {
        const char *formula =
            op->formula ? op->formula : dio_operators[op->opcode][DIO_BOOL].formula;
        dio_text_append(text, "        return dio_converted<Z>(%s);\n", formula);
    }
    dio_text_append(text, "    }\n};\n");
}

void dio_text_function(dio_text *text, const char *name, dio_function f)
{
    begin_struct(text, name, f.op);
    write_alias(text, "X", dio_function_x(f));
    write_alias(text, "Y", dio_function_y(f));
    write_flag(text, "exists", true);
    write_flag(text, "reads_x", dio_function_x(f));
    write_flag(text, "reads_y", dio_function_y(f));
    write_flag(text, "reads_positions", f.op->reads_positions);

    /* Swapping and transposing only rename the parameters. */
    const char a = "xy"[f.swapped], b = "yx"[f.swapped];
    const char row = "ij"[f.transposed], column = "ji"[f.transposed];
    dio_text_append(text,
                    "    static __device__ Z apply(X %c, Y %c, int64_t %c%c, int64_t %c%c, int64_t "
                    "%c%c, int64_t %c%c)\n",
                    a, b, row, a, column, a, row, b, column, b);
    end_struct(text, name, f.op);
}

bool dio_monoid_is_real_plus(const dio_monoid *monoid)
{
    return monoid->op->opcode == DIO_PLUS && monoid->op->z_type->code <= DIO_FP64;
}

const void *dio_monoid_neutral(const dio_monoid *monoid)
{
    static const float floats[] = {-0.0f, NAN};
    static const double doubles[] = {-0.0, NAN};
    const dio_opcode opcode = monoid->op->opcode;
    const dio_type_code code = monoid->op->z_type->code;
    const bool is_extreme = opcode == DIO_MIN || opcode == DIO_MAX;
    if ((opcode != DIO_PLUS && !is_extreme) || (code != DIO_FP32 && code != DIO_FP64))
        return monoid->identity;
    return code == DIO_FP32 ? (const void *)&floats[is_extreme] : &doubles[is_extreme];
}

void dio_text_monoid(dio_text *text, const char *name, const dio_monoid *monoid)
{
    const dio_operator *op = monoid->op;
    const bool is_any = op->opcode == DIO_ANY;

    begin_struct(text, name, op);
    write_flag(text, "is_any", is_any);
    write_flag(text, "is_plus", dio_monoid_is_real_plus(monoid));
    write_flag(text, "has_terminal", monoid->terminal);

    dio_text_append(text, "    static __device__ Z neutral() { return ");
    write_value(text, op->z_type, dio_monoid_neutral(monoid));
    dio_text_append(text, "; }\n    static __device__ bool is_terminal(Z z) { return ");
    if (monoid->terminal && !is_any) {
        dio_text_append(text, "dio_same_bytes(z, ");
        write_value(text, op->z_type, monoid->terminal);
        dio_text_append(text, ")");
    } else {
        dio_text_append(text, "is_any");
    }
    dio_text_append(text, "; }\n    static __device__ Z apply(Z x, Z y)\n");
    end_struct(text, name, op);
}
