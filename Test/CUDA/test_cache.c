/* The kernel cache on disk: its files alone, and then as the device uses them. */
#include "device.h"

#include "core/memory.h"
#include "runtime/cache.h"
#include "support/scratch.h"

#include <glob.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

static const char folder[] = "dioid";
enum { NOBODY = 65534 };

static void use_empty_cache(void)
{
    enter_scratch_folder();
    unsetenv("DIOID_CACHE_DIR");
    setenv("XDG_CACHE_HOME", ".", true);
}

/* The cache's files, drafts included, until the next call. */
static const glob_t *listing(void)
{
    static glob_t found;
    globfree(&found);
    glob("dioid/*", 0, NULL, &found);
    return &found;
}

static void remove_cache(void)
{
    const glob_t *files = listing();
    for (size_t k = 0; k < files->gl_pathc; k++)
        unlink(files->gl_pathv[k]);
    rmdir(folder);
    leave_scratch_folder();
}

TestSuite(cache, .init = use_empty_cache, .fini = remove_cache);

static const char *only_file(void)
{
    const glob_t *files = listing();
    EQUAL(files->gl_pathc, 1);
    return files->gl_pathv[0];
}

/* ---- Files. Entry k has a key and an image that are all the letter 'a' + k ---- */

enum { HEADER_SIZE = 24, KEY_SIZE = 5000, IMAGE_SIZE = 60000 };

static char letters[IMAGE_SIZE];
static const dio_text key = {.characters = letters, .length = KEY_SIZE};

static void store(int entry)
{
    memset(letters, 'a' + entry, sizeof letters);
    dio_cache_store(&(dio_image){letters, IMAGE_SIZE}, &key);
}

static enum { MISSING, FOUND, WRONG } look_up(int entry)
{
    dio_image image = {0};
    memset(letters, 'a' + entry, sizeof letters);
    if (!dio_cache_find(&image, &key))
        return MISSING;
    const bool same = image.size == IMAGE_SIZE && memcmp(image.bytes, letters, IMAGE_SIZE) == 0;
    free(image.bytes);
    return same ? FOUND : WRONG;
}

static void assert_missing_until_stored(int entry)
{
    EQUAL(look_up(entry), MISSING);
    store(entry);
    EQUAL(look_up(entry), FOUND);
}

/* Once an entry has been stored it is never missing, however many are replacing it. */
Test(cache, many_processes_store_and_load_the_same_entries)
{
    enum { PROCESSES = 8, ROUNDS = 40, ENTRIES = 2 };
    int gate[2];
    EQUAL(pipe(gate), 0);
    for (int k = 0; k < PROCESSES; k++) {
        if (fork() != 0)
            continue;
        close(gate[1]);
        bool right = read(gate[0], letters, 1) == 0;
        for (int round = 0; round < ROUNDS; round++) {
            store(round % ENTRIES);
            for (int entry = 0; entry < ENTRIES && entry <= round; entry++)
                right &= look_up(entry) == FOUND;
        }
        _exit(!right);
    }
    close(gate[1]);
    for (int k = 0, status = 0; k < PROCESSES; k++) {
        cr_assert(wait(&status) > 0);
        EQUAL(status, 0);
    }
    EQUAL(listing()->gl_pathc, ENTRIES);
}

Test(cache, a_damaged_file_is_replaced)
{
    const off_t places[] = {0, 8, 16, KEY_SIZE, IMAGE_SIZE}; /* in the header, key and image */
    store(0);
    for (int k = 0; k < DIO_LENGTH(places); k++) {
        FILE *stream = fopen(only_file(), "r+b");
        cr_assert(stream && fseek(stream, places[k], SEEK_SET) == 0);
        fputc('?', stream);
        fclose(stream);
        assert_missing_until_stored(0);
        EQUAL(truncate(only_file(), places[k]), 0);
        assert_missing_until_stored(0);
    }
}

Test(cache, a_pipe_in_place_of_a_file_is_replaced)
{
    store(0);
    const char *file = only_file();
    cr_assert(unlink(file) == 0 && mkfifo(file, S_IRWXU) == 0);
    alarm(60); /* in case it is waited on */
    assert_missing_until_stored(0);
}

Test(cache, a_full_disk_leaves_no_file_and_raises_no_signal)
{
    const rlim_t sizes[] = {0, 1, HEADER_SIZE, HEADER_SIZE + KEY_SIZE, IMAGE_SIZE};
    struct rlimit usual;
    EQUAL(getrlimit(RLIMIT_FSIZE, &usual), 0);
    for (int k = 0; k < DIO_LENGTH(sizes); k++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizes[k], usual.rlim_max});
        store(0);
        setrlimit(RLIMIT_FSIZE, &usual);
        EQUAL(listing()->gl_pathc, 0);
    }
    assert_missing_until_stored(0);
}

Test(cache, a_read_only_folder_is_still_read)
{
    /* Permissions do not bind root. */
    if (geteuid() == 0 && (chown(".", NOBODY, NOBODY) != 0 || seteuid(NOBODY) != 0))
        cr_skip_test("root cannot become another user here");
    store(0);
    EQUAL(chmod(folder, S_IRUSR | S_IXUSR), 0);
    store(1);
    EQUAL(look_up(0), FOUND);
    EQUAL(look_up(1), MISSING);
    EQUAL(chmod(folder, S_IRWXU), 0);
    EQUAL(seteuid(getuid()), 0);
}

Test(cache, the_folder_and_its_files_are_private_whatever_the_umask)
{
    struct stat of_folder, of_file;
    umask(0);
    store(0);
    cr_assert(stat(folder, &of_folder) == 0 && stat(only_file(), &of_file) == 0);
    EQUAL((of_folder.st_mode | of_file.st_mode) & (S_IRWXG | S_IRWXO), 0);
}

Test(cache, a_file_that_others_can_write_is_not_trusted)
{
    store(0);
    EQUAL(chmod(only_file(), 0620), 0);
    assert_missing_until_stored(0);
    EQUAL(chmod(only_file(), 0602), 0);
    assert_missing_until_stored(0);
}

Test(cache, a_file_of_another_user_is_not_trusted)
{
    store(0);
    if (geteuid() != 0 || chown(only_file(), NOBODY, NOBODY) != 0)
        cr_skip_test("only root can give a file away");
    assert_missing_until_stored(0);
}

static void make_old_file(const char *path, off_t size)
{
    FILE *stream = fopen(path, "w");
    cr_assert(stream && fclose(stream) == 0 && truncate(path, size) == 0);
    EQUAL(utime(path, &(struct utimbuf){2000, 2000}), 0);
}

Test(cache, beyond_its_bound_it_loses_what_was_used_longest_ago_and_nobody_elses_files)
{
    static const char stale[] = "dioid/0123456789abcdef.kernel", notes[] = "dioid/my.kernel";
    store(0);
    EQUAL(utime(only_file(), &(struct utimbuf){1000, 1000}), 0);
    EQUAL(look_up(0), FOUND);
    make_old_file(notes, DIO_CACHE_BYTES);
    make_old_file(stale, DIO_CACHE_BYTES - 5 * (KEY_SIZE + IMAGE_SIZE) / 2);
    store(1);
    EQUAL(listing()->gl_pathc, 4);
    store(2);
    cr_assert(access(stale, F_OK) != 0 && access(notes, F_OK) == 0);
    for (int entry = 0; entry < 3; entry++)
        EQUAL(look_up(entry), FOUND);
}

/* ---- On the device ---- */

static GrB_Info tell_by_variant(int64_t *word)
{
    const dio_variant variant = dio_variant_of("primitives.cu");
    const dio_mailbox mailbox = dio_mailbox_open(the_gpu());
    const int count = 1;
    dio_module *module;
    DIO_CHECK(dio_module_load(the_gpu(), &module, &variant));
    DIO_CHECK(DIO_LAUNCH(module, "tell", 1, 1, 0, &mailbox, &the_gpu()->counters, &count));
    return dio_mailbox_read(the_gpu(), mailbox, word, sizeof *word);
}

/* Forgets every module, as a new process would, and runs one kernel. */
static GrB_Info run_afresh(void)
{
    int64_t word = -1;
    dio_device_lock();
    dio_modules_release(the_gpu());
    OK(dio_modules_open(the_gpu()));
    const GrB_Info info = tell_by_variant(&word);
    dio_device_unlock();
    cr_assert(info != GrB_SUCCESS || word == 0);
    return info;
}

Test(cache, a_variant_is_compiled_once_unless_no_folder_can_be_made)
{
    start_on_any_device();
    OK(run_afresh());
    OK(run_afresh());
    EQUAL(counter(DxB_KERNEL_COMPILES), 1);
    setenv("DIOID_CACHE_DIR", file_with("not a folder", ""), true);
    OK(run_afresh());
    OK(run_afresh());
    EQUAL(counter(DxB_KERNEL_COMPILES), 3);
    stop_library();
}

Test(cache, loading_a_variant_may_run_out_of_host_memory_at_any_point)
{
    stand_in_use(false);
    start_counted_library();
    use_gpu_or_skip();
    OK(run_afresh());
    int64_t allowed = 0;
    for (bool ran_dry = true; ran_dry; allowed++) {
        allow_allocations(allowed);
        const GrB_Info info = run_afresh();
        ran_dry = allow_all_allocations();
        RETURNS(ran_dry ? GrB_OUT_OF_MEMORY : GrB_SUCCESS, info);
    }
    cr_assert(allowed > 3);
    stop_counted_library();
}

static void twice(void *z, const void *x)
{
    *(int32_t *)z = 2 * *(const int32_t *)x;
}

static void assert_doubles(GxB_unary_function function, const char *name, const char *definition)
{
    GrB_UnaryOp op = NULL;
    use_device(DxB_DEVICE_CPU);
    GrB_Vector v = vector_of(GrB_INT32, "1 2 3");
    use_device(DxB_DEVICE_GPU);
    OK(GxB_UnaryOp_new(&op, function, GrB_INT32, GrB_INT32, name, definition));
    OK(GrB_Vector_apply(v, NULL, NULL, op, v, NULL));
    use_device(DxB_DEVICE_CPU);
    VECTOR_IS(v, "2 4 6");
    OK(GrB_Vector_free(&v));
    OK(GrB_UnaryOp_free(&op));
}

#define AWKWARD "./a/../b'; touch c; '$(touch d)`touch e` %s%n \\\" > f"

Test(cache, names_and_definitions_reach_no_path_and_no_shell)
{
    static const char definition[] = "void twice(int32_t *z, const int32_t *x)\n"
                                     "{ (void)\"" AWKWARD "\"; *z = 2 * *x; }";
    start_on_any_device();
    assert_doubles(NULL, "twice", definition); /* which the host has to compile too */
    EQUAL(counter(DxB_DECLINES), 0);
    assert_doubles(twice, AWKWARD, definition);
    EQUAL(counter(DxB_DECLINES), 1);
    stop_library();

    int length = 0;
    const char *file = only_file();
    sscanf(file, "dioid/%*16[0-9a-f].kernel%n", &length);
    EQUAL(length, strlen(file));
    EQUAL(file_count(), 1);
}
