/* The kernel cache on disk, seen by a library that is started again and again. */
#include "device.h"

#include "core/trace.h"
#include "primitives/primitives.h"
#include "runtime/module.h"

#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char root[] = "/tmp/dioid-cache-XXXXXX", folder[64], file[128];

static void start_with_empty_cache(void)
{
    cr_assert(mkdtemp(root));
    snprintf(folder, sizeof folder, "%s/dioid", root);
    unsetenv("DIOID_CACHE_DIR");
    setenv("XDG_CACHE_HOME", root, true);
    start_on_any_device();
}

static void remove_cache(void)
{
    stop_library();
    unlink(file);
    rmdir(folder);
    rmdir(root);
}

TestSuite(cache, .init = start_with_empty_cache, .fini = remove_cache);

/* Forgets every module, as a new process would, and runs one kernel. */
static int64_t compiles_of_a_run(void)
{
    const int64_t before = counter(DxB_KERNEL_COMPILES);
    int64_t word = -1;
    dio_device_lock();
    dio_modules_release();
    OK(dio_device_tell(&word, dio_chip.counters, 1));
    dio_device_unlock();
    EQUAL(word, 0);
    return counter(DxB_KERNEL_COMPILES) - before;
}

static struct stat fill_cache(void)
{
    glob_t found;
    struct stat status;
    EQUAL(compiles_of_a_run(), 1);
    snprintf(file, sizeof file, "%s/*", folder);
    EQUAL(glob(file, 0, NULL, &found), 0);
    EQUAL(found.gl_pathc, 1);
    snprintf(file, sizeof file, "%s", found.gl_pathv[0]);
    globfree(&found);
    EQUAL(stat(file, &status), 0);
    return status;
}

Test(cache, a_variant_is_compiled_once_into_a_private_file)
{
    EQUAL(fill_cache().st_mode & (S_IRWXG | S_IRWXO), 0);
    EQUAL(compiles_of_a_run(), 0);
}

Test(cache, a_damaged_file_is_replaced)
{
    const off_t size = fill_cache().st_size;
    const off_t places[] = {8, 100, size - 100}; /* in the header, the key and the image */
    for (int k = 0; k < DIO_LENGTH(places); k++) {
        FILE *stream = fopen(file, "r+b");
        fseek(stream, places[k], SEEK_SET);
        const int byte = fgetc(stream);
        fseek(stream, places[k], SEEK_SET);
        fputc(byte ^ 1, stream);
        fclose(stream);
        EQUAL(compiles_of_a_run(), 1);
    }
    EQUAL(truncate(file, size / 2), 0);
    EQUAL(compiles_of_a_run(), 1);
    EQUAL(compiles_of_a_run(), 0);
}

Test(cache, a_file_that_others_can_write_is_not_trusted)
{
    fill_cache();
    EQUAL(chmod(file, 0666), 0);
    EQUAL(compiles_of_a_run(), 1);
}

Test(cache, a_folder_that_cannot_be_made_only_costs_time)
{
    char below_a_file[160];
    fill_cache();
    snprintf(below_a_file, sizeof below_a_file, "%s/cache", file);
    setenv("DIOID_CACHE_DIR", below_a_file, true);
    EQUAL(compiles_of_a_run(), 1);
    EQUAL(compiles_of_a_run(), 1);
}
