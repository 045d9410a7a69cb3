/* Compiles C text into a shared library in a private folder, loads it, and removes the folder. */
#include "algebra/compile.h"

#include "core/memory.h"
#include "core/version.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* What definitions may take for granted. The text goes on to define dio_answer. */
static const char preface[] =
    "#include <complex.h>\n#include <float.h>\n#include <inttypes.h>\n#include <limits.h>\n"
    "#include <math.h>\n#include <stdbool.h>\n#include <stddef.h>\n#include <stdio.h>\n"
    "#include <stdlib.h>\n#include <string.h>\n"
    "typedef uint64_t GrB_Index;\n"
    "typedef float _Complex GxB_FC32_t;\n"
    "typedef double _Complex GxB_FC64_t;\n"
    "#define GxB_CMPLXF(r, i) __builtin_complex((float)(r), (float)(i))\n"
    "#define GxB_CMPLX(r, i) __builtin_complex((double)(r), (double)(i))\n"
    "#define DIO_EXPORT __attribute__((visibility(\"default\")))\n";

typedef struct {
    char folder[PATH_MAX - 16];
    char source[PATH_MAX], library[PATH_MAX], log[PATH_MAX];
} build_files;

static const char *option(GxB_Option_Field field)
{
    const char *value = NULL;
    return GxB_Global_Option_get_CHAR(field, &value) == GrB_SUCCESS && value ? value : "";
}

static GrB_Info make_folder(build_files *files)
{
    const char *parent = secure_getenv("TMPDIR");
    parent = parent && parent[0] ? parent : "/tmp";
    snprintf(files->folder, sizeof files->folder, "%s/dioid-XXXXXX", parent);
    if (!mkdtemp(files->folder))
        return DIO_FAIL(dio_version.jit_error, "cannot make a folder in %s: %s", parent,
                        strerror(errno));
    snprintf(files->source, sizeof files->source, "%s/text.c", files->folder);
    snprintf(files->library, sizeof files->library, "%s/text.so", files->folder);
    snprintf(files->log, sizeof files->log, "%s/log", files->folder);
    return GrB_SUCCESS;
}

static void remove_folder(const build_files *files)
{
    unlink(files->source);
    unlink(files->library);
    unlink(files->log);
    rmdir(files->folder);
}

static GrB_Info write_source(const build_files *files, const char *text)
{
    FILE *file = fopen(files->source, "we");
    if (file) {
        const int written = fprintf(file, "%s%s\n#line 1 \"definition\"\n%s", preface,
                                    option(GxB_JIT_C_PREFACE), text);
        if (fclose(file) == 0 && written >= 0)
            return GrB_SUCCESS;
    }
    return DIO_FAIL(dio_version.jit_error, "cannot write %s: %s", files->source, strerror(errno));
}

static GrB_Info spawn_and_wait(const build_files *files, char *const *arguments)
{
    pid_t child = 0;
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) {
        error = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, files->log,
                                                 O_WRONLY | O_CREAT, 0600);
        error = error ? error
                      : posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
        error =
            error ? error : posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    if (error)
        return DIO_FAIL(dio_version.jit_error, "cannot run the C compiler %s: %s", arguments[0],
                        strerror(error));
    /* A client that reaps its own children hides the status, so the library's presence decides. */
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return GrB_SUCCESS;
}

/* The options are split at blanks; no shell sees them. */
static GrB_Info run_compiler(build_files *files)
{
    GrB_Info info = GrB_SUCCESS;
    static const char blanks[] = " \t\n";
    dio_text command = {0};
    char **arguments = NULL;

    const char *compiler = option(GxB_JIT_C_COMPILER_NAME);
    dio_text_append(&command,
                    "%s -O3 -fwrapv -fno-strict-aliasing %s -shared -fPIC -fvisibility=hidden %s "
                    "<source> -o <library> %s -lm",
                    compiler[strspn(compiler, blanks)] ? compiler : "cc",
                    option(GxB_JIT_C_COMPILER_FLAGS), option(GxB_JIT_C_LINKER_FLAGS),
                    option(GxB_JIT_C_LIBRARIES));
    DIO_TRY(command.info);
    DIO_TRY(DIO_NEW_ZEROED(arguments, command.length / 2 + 2));

    char *rest = command.characters;
    for (char *word, **next = arguments; (word = strtok_r(rest, blanks, &rest));)
        *next++ = strcmp(word, "<source>") == 0    ? files->source
                  : strcmp(word, "<library>") == 0 ? files->library
                                                   : word;
    DIO_TRY(spawn_and_wait(files, arguments));

cleanup:
    dio_free((void *)arguments);
    dio_text_release(&command);
    return info;
}

static GrB_Info load(void **library, const build_files *files, const char *name)
{
    if (access(files->library, F_OK) == 0) {
        *library = dlopen(files->library, RTLD_NOW | RTLD_LOCAL);
        return *library ? GrB_SUCCESS
                        : DIO_FAIL(dio_version.jit_error, "the definition of %s does not load: %s",
                                   name, dlerror());
    }
    char log[DIO_ERROR_CAPACITY / 2] = "";
    FILE *file = fopen(files->log, "re");
    if (file) {
        log[fread(log, 1, sizeof log - 1, file)] = '\0';
        fclose(file);
    }
    return DIO_FAIL(dio_version.jit_error, "the definition of %s does not compile:\n%s", name, log);
}

/* Copies out the variable dio_answer that the text defines. Releases the text. */
static GrB_Info compile(void **library, void *answer, size_t size, dio_text *text, const char *name)
{
    GrB_Info info = GrB_SUCCESS;
    build_files *files = NULL;
    int32_t control = GxB_JIT_ON;

    DIO_TRY(text->info);
    DIO_TRY(GxB_Global_Option_get_INT32(GxB_JIT_C_CONTROL, &control));
    if (control < GxB_JIT_ON)
        DIO_TRY(DIO_FAIL(dio_version.jit_error,
                         "%s must be compiled, but GxB_JIT_C_CONTROL forbids it", name));
    DIO_TRY(DIO_NEW_ZEROED(files, 1));
    DIO_TRY(make_folder(files));
    DIO_TRY(write_source(files, text->characters));
    DIO_TRY(run_compiler(files));
    DIO_TRY(load(library, files, name));
    const void *symbol = dlsym(*library, "dio_answer");
    if (symbol)
        memcpy(answer, symbol, size);
    else
        info = DIO_FAIL(dio_version.jit_error, "the library compiled for %s exports nothing", name);

cleanup:
    if (files && files->source[0])
        remove_folder(files);
    dio_free(files);
    dio_text_release(text);
    return info;
}

GrB_Info dio_compile_type(dio_type *type)
{
    void *library = NULL;
    dio_text text = {0};
    dio_text_append(&text,
                    "%s\nDIO_EXPORT size_t dio_answer = sizeof(%s);\n_Static_assert(sizeof(%s) > "
                    "0, \"the type is empty\");\n",
                    type->definition, type->c_name, type->c_name);
    const GrB_Info info = compile(&library, &type->size, sizeof type->size, &text, type->c_name);
    dio_compiled_release(library);
    return info;
}

/* Defines dio_loop, which does what dio_user_loop does with the function inlined. */
static void define_loop(dio_text *text, const dio_operator *op)
{
    _Static_assert(offsetof(dio_batch, y) == sizeof(int64_t) + 2 * sizeof(void *), "as below");
    dio_text_append(text,
                    "typedef struct { int64_t dio_n; char *dio_z, *dio_x, *dio_y; } dio_batch;\n"
                    "__attribute__((flatten))\n"
                    "static void dio_loop(const void *dio_op, const void *dio_given) {\n"
                    "    dio_batch dio_b;\n"
                    "    memcpy(&dio_b, dio_given, sizeof dio_b);\n"
                    "    (void)dio_op;\n"
                    "    for (int64_t dio_k = 0; dio_k < dio_b.dio_n; dio_k++) {\n"
                    "        char dio_t[%zu] __attribute__((aligned));\n"
                    "        %s((void *)dio_t, (void *)(dio_b.dio_x + dio_k * %zu)",
                    op->z_type->size, op->user->name, op->x_type->size);
    if (op->user->signature == DIO_BINARY_OP)
        dio_text_append(text, ", (void *)(dio_b.dio_y + dio_k * %zu)", op->y_type->size);
    dio_text_append(text,
                    ");\n"
                    "        memcpy(dio_b.dio_z + dio_k * sizeof dio_t, dio_t, sizeof dio_t);\n"
                    "    }\n}\n");
}

static void define_fold(dio_text *text, const dio_operator *op)
{
    dio_text_append(
        text,
        "__attribute__((flatten))\n"
        "static void dio_fold(void *dio_z, void *dio_x, char *dio_y, int64_t dio_n) {\n"
        "    char dio_s[%zu] __attribute__((aligned));\n"
        "    memcpy(dio_s, dio_x, sizeof dio_s);\n"
        "    for (int64_t dio_k = 0; dio_k < dio_n; dio_k++) {\n"
        "        char dio_t[sizeof dio_s] __attribute__((aligned));\n"
        "        %s((void *)dio_t, (void *)dio_s, (void *)(dio_y + dio_k * sizeof dio_s));\n"
        "        memcpy(dio_s, dio_t, sizeof dio_s);\n"
        "    }\n"
        "    memcpy(dio_z, dio_s, sizeof dio_s);\n}\n",
        op->z_type->size, op->user->name);
}

GrB_Info dio_compile_operator(dio_operator *op)
{
    enum { LARGEST_INLINED = 128 }; /* beside a larger result, a call costs little */
    dio_user_function *user = op->user;
    const bool has_loop = !op->reads_positions && op->z_type->size <= LARGEST_INLINED;
    const bool has_fold = has_loop && op->x_type == op->z_type && op->y_type == op->z_type;
    void (*answer[3])(void) = {0};
    dio_text text = {0};
    dio_text_definitions(&text, op);
    if (has_loop)
        define_loop(&text, op);
    if (has_fold)
        define_fold(&text, op);
    dio_text_append(&text,
                    "DIO_EXPORT void (*dio_answer[3])(void) = {(void (*)(void))%s, "
                    "(void (*)(void))%s, (void (*)(void))%s};\n",
                    user->name, has_loop ? "dio_loop" : "0", has_fold ? "dio_fold" : "0");
    DIO_CHECK(compile(&user->library, (void *)answer, sizeof answer, &text, user->name));
    user->function = answer[0];
    user->fold = (void (*)(void *, const void *, const void *, int64_t))answer[2];
    if (has_loop)
        op->loop = (void (*)(const dio_operator *, const dio_batch *))answer[1];
    return GrB_SUCCESS;
}

/* The loader still knows the library by the name of its vanished file. */
void *dio_compiled_share(const dio_user_function *user)
{
    Dl_info place;
    if (!user->library || !dladdr(dlsym(user->library, "dio_answer"), &place))
        return NULL;
    return dlopen(place.dli_fname, RTLD_NOW | RTLD_NOLOAD);
}

void dio_compiled_release(void *library)
{
    if (library)
        dlclose(library);
}
