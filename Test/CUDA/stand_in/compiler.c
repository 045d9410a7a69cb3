/* Turns a variant's text into a shared library with the host's C++ compiler. */
#include "core/memory.h"
#include "parts.h"

#include <ctype.h>
#include <dlfcn.h>
#include <elf.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATH_CAPACITY = 64 };

void host_compiler_describe(char *text, size_t capacity)
{
    snprintf(text, capacity, "host %s", STAND_IN_DIGEST);
}

/* Files live in memory, under names that the compiler, a debugger and addr2line can open. */
static FILE *scratch_file(char *path)
{
    const int file = memfd_create("stand-in", MFD_CLOEXEC);
    snprintf(path, PATH_CAPACITY, "/proc/%d/fd/%d", getpid(), file);
    return file < 0 ? NULL : fdopen(file, "w+");
}

static bool succeeds(const char *const *command, FILE *log)
{
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int status = -1;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(log), STDERR_FILENO);
    if (posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}

static GrB_Info read_whole(dio_image *image, FILE *file)
{
    const off_t size = lseek(fileno(file), 0, SEEK_END);
    image->bytes = calloc((size_t)size + 1, 1);
    DIO_CHECK(dio_allocated(image->bytes));
    image->size = (size_t)dio_max(0, pread(fileno(file), image->bytes, (size_t)size, 0));
    return GrB_SUCCESS;
}

static const char *after_parentheses(const char *text)
{
    int depth = 0;
    do {
        depth += (*text == '(') - (*text == ')');
        text++;
    } while (depth > 0 && *text);
    return text;
}

/* `text` starts just after a kernel's mark. Its name precedes the first parenthesis that is not an
 * attribute's. */
static void write_entry(FILE *file, const char *text)
{
    static const char bound_mark[] = "((stand_in_bound";
    const char *bound = "(1024)", *open = strchr(text, '(');
    for (; open && open[1] == '('; open = strchr(after_parentheses(open), '(')) {
        if (strncmp(open, bound_mark, strlen(bound_mark)) == 0)
            bound = open + strlen(bound_mark);
    }
    if (!open)
        return;
    const char *name = open;
    while (isalnum((unsigned char)name[-1]) || name[-1] == '_')
        name--;
    const int length = (int)(open - name);
    fprintf(file,
            "extern \"C\" __attribute__((visibility(\"default\"))) constexpr kernel_entry "
            "%.*s_entry = entry_of<%.*s>::make(\"%.*s\", %.*s);\n",
            length, name, length, name, length, name, (int)(after_parentheses(bound) - bound),
            bound);
}

static GrB_Info append_entries(FILE *file)
{
    static const char mark[] = "stand_in_kernel";
    dio_image text = {0};
    DIO_CHECK(read_whole(&text, file));
    fseek(file, 0, SEEK_END);
    for (const char *at = strstr(text.bytes, mark); at; at = strstr(at + 1, mark))
        write_entry(file, at);
    fflush(file);
    free(text.bytes);
    return GrB_SUCCESS;
}

static GrB_Info complain(FILE *log)
{
    dio_image text = {0};
    DIO_CHECK(read_whole(&text, log));
    dio_error_set("%s", text.size ? text.bytes : "cannot run " STAND_IN_COMPILER);
    free(text.bytes);
    return GrB_INVALID_VALUE;
}

GrB_Info host_compile(dio_image *image, const char *source)
{
    enum { SOURCE, EXPANDED, LIBRARY, LOG, FILE_COUNT };
    GrB_Info info = GrB_SUCCESS;
    char paths[FILE_COUNT][PATH_CAPACITY];
    FILE *files[FILE_COUNT] = {0};

    for (int k = 0; k < FILE_COUNT; k++) {
        files[k] = scratch_file(paths[k]);
        if (!files[k])
            DIO_TRY(DIO_FAIL(GrB_PANIC, "the stand-in cannot make a file"));
    }
    fputs(source, files[SOURCE]);
    fflush(files[SOURCE]);

    // clang-format off
    const char *const expand[] = {
        STAND_IN_COMPILER, "-std=gnu++17", "-w", "-E", "-nostdinc", "-include", STAND_IN_HEADER,
        "-xc++", paths[SOURCE], "-o", paths[EXPANDED], NULL};
    const char *const compile[] = {
        STAND_IN_COMPILER, "-std=gnu++17", "-w", "-O0", "-gdwarf-4", "-g1", "-pipe", "-shared", "-fPIC",
        "-nostdlib", "-fvisibility=hidden", "-fno-exceptions", "-fno-rtti", "-fwrapv",
        "-fno-threadsafe-statics", "-fno-gnu-unique", "-fsanitize=alignment,bounds,shift-exponent",
        "-fsanitize-undefined-trap-on-error", "-fno-diagnostics-show-caret", "-fmax-errors=4",
        "-xc++-cpp-output", paths[EXPANDED], "-o", paths[LIBRARY], "-lgcc", NULL};
    // clang-format on
    if (!succeeds(expand, files[LOG]))
        DIO_TRY(complain(files[LOG]));
    DIO_TRY(append_entries(files[EXPANDED]));
    if (!succeeds(compile, files[LOG]))
        DIO_TRY(complain(files[LOG]));
    DIO_TRY(read_whole(image, files[LIBRARY]));

cleanup:
    for (int k = 0; k < FILE_COUNT && files[k]; k++)
        fclose(files[k]);
    return info;
}

typedef struct {
    FILE *file;
    void *library;
} host_module;

void host_module_unload(DIO_UNUSED dio_gpu *gpu, void *module)
{
    host_module *loaded = module;
    if (loaded->library)
        dlclose(loaded->library);
    if (loaded->file)
        fclose(loaded->file);
    free(loaded);
}

/* Every module keeps its file open. */
static void allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

GrB_Info host_module_load(dio_gpu *gpu, void **module, const dio_image *image)
{
    char path[PATH_CAPACITY];
    host_module *loaded = calloc(1, sizeof *loaded);
    DIO_CHECK(dio_allocated(loaded));
    allow_many_files();
    loaded->file = scratch_file(path);
    if (loaded->file && fwrite(image->bytes, image->size, 1, loaded->file) == 1 &&
        fflush(loaded->file) == 0)
        loaded->library = dlopen(path, RTLD_NOW);
    if (!loaded->library) {
        dio_error_set("the stand-in cannot load a module: %s", dlerror());
        host_module_unload(gpu, loaded);
        return GrB_PANIC;
    }
    *module = loaded;
    return GrB_SUCCESS;
}

GrB_Info host_variable_set(void *module, const char *name, const void *bytes, size_t size)
{
    void *variable = dlsym(((host_module *)module)->library, name);
    const Elf64_Sym *symbol = NULL;
    Dl_info place;
    if (!variable || !dladdr1(variable, &place, (void **)&symbol, RTLD_DL_SYMENT) ||
        symbol->st_size != size)
        return DIO_FAIL(GrB_PANIC, "there is no variable called %s of %zu bytes", name, size);
    memcpy(variable, bytes, size);
    return GrB_SUCCESS;
}

GrB_Info host_kernel_find(DIO_UNUSED dio_gpu *gpu, void **kernel, void *module, const char *name)
{
    char symbol[256];
    snprintf(symbol, sizeof symbol, "%s_entry", name);
    *kernel = dlsym(((host_module *)module)->library, symbol);
    return *kernel ? GrB_SUCCESS : DIO_FAIL(GrB_PANIC, "there is no kernel called %s", name);
}
