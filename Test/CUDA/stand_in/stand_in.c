/* The stand-in's driver table. All work is done by the time a call returns. */
#include "stand_in.h"

#include "core/memory.h"
#include "core/trace.h"
#include "parts.h"
#include "runtime/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool uses_nvrtc, breaks_next, broken;
static int refusals_left;
static void (*opening_step)(void);
static _Atomic bool has_staging;
static _Atomic int64_t pool_bytes;
static _Thread_local int context_depth, chosen_device;
static int64_t block_count;
static void *mapped;
static double timer;

static int current_device(void)
{
    return chosen_device;
}

static int enter(DIO_UNUSED dio_gpu *gpu)
{
    return context_depth++;
}

static void leave(int callers_state)
{
    if (--context_depth != callers_state)
        abort();
}

static void require_context(void)
{
    if (context_depth == 0) {
        fputs("the stand-in device was used outside its context\n", stderr);
        abort();
    }
}

static bool pin(DIO_UNUSED dio_gpu *gpu, DIO_UNUSED void *blocks, DIO_UNUSED size_t bytes)
{
    has_staging = true;
    return true;
}

static void unpin(DIO_UNUSED dio_gpu *gpu, DIO_UNUSED void *blocks)
{
    has_staging = false;
}

static void trim(DIO_UNUSED dio_gpu *gpu, size_t bytes)
{
    pool_bytes = dio_min(pool_bytes, (int64_t)bytes);
}

static GrB_Info open_device(dio_gpu *gpu)
{
    dio_chip_facts *chip = &gpu->chip;
    *chip = (dio_chip_facts){.description = "stand-in device on host memory",
                             .architecture = 90,
                             .multiprocessors = 2,
                             .shared_bytes = 227 << 10};
    if (opening_step)
        opening_step();
    return dio_gpu_keep_starting(gpu);
}

static void close_device(DIO_UNUSED dio_gpu *gpu)
{
    free(mapped);
    mapped = NULL;
    broken = false;
}

static GrB_Info allocate(DIO_UNUSED dio_gpu *gpu, void **block, size_t bytes)
{
    require_context();
    void *fresh = guarded_allocate(bytes);
    if (!fresh)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "the stand-in device has no room for %zu bytes", bytes);
    block_count++;
    pool_bytes = dio_max(pool_bytes, dio_counters[DxB_DEVICE_BYTES] + (int64_t)bytes);
    *block = fresh;
    return GrB_SUCCESS;
}

static void release(DIO_UNUSED dio_gpu *gpu, void *block)
{
    require_context();
    block_count--;
    guarded_release(block);
}

static GrB_Info wait_for_device(DIO_UNUSED dio_gpu *gpu)
{
    require_context();
    return broken ? DIO_FAIL(GrB_PANIC, "the GPU failed: the stand-in was broken") : GrB_SUCCESS;
}

static GrB_Info copy(dio_gpu *gpu, void *target, const void *source, size_t bytes)
{
    enter_device();
    memcpy(target, source, bytes);
    leave_device();
    return wait_for_device(gpu);
}

static GrB_Info send_stage(dio_gpu *gpu, DIO_UNUSED int stage, void *target, const void *source,
                           size_t bytes)
{
    return copy(gpu, target, source, bytes);
}

static GrB_Info await_stage(dio_gpu *gpu, DIO_UNUSED int stage)
{
    return wait_for_device(gpu);
}

static GrB_Info fill(DIO_UNUSED dio_gpu *gpu, void *block, int byte, size_t bytes)
{
    enter_device();
    memset(block, byte, bytes);
    leave_device();
    return GrB_SUCCESS;
}

static GrB_Info map(DIO_UNUSED dio_gpu *gpu, void **host, void **device, size_t bytes)
{
    *host = *device = mapped = aligned_alloc(64, bytes);
    return dio_allocated(mapped);
}

static GrB_Info is_idle(dio_gpu *gpu, bool *idle)
{
    *idle = true;
    return wait_for_device(gpu);
}

static GrB_Info open_compiler(char *name, int architecture)
{
    name[0] = '\0';
    if (uses_nvrtc)
        DIO_CHECK(dio_nvrtc_open(name, architecture));
    const size_t length = strlen(name);
    host_compiler_describe(name + length, DIO_COMPILER_NAME_CAPACITY - length);
    return GrB_SUCCESS;
}

static GrB_Info compile(dio_image *image, const char *source, const _Atomic bool *called_off)
{
    static const char prebuilt_mark[] = "#define DIO_GENERAL"; /* which is nvcc's to check */
    if (uses_nvrtc && strncmp(source, prebuilt_mark, strlen(prebuilt_mark)) != 0) {
        dio_image unused = {0};
        DIO_CHECK(dio_nvrtc_compile(&unused, source, called_off));
        free(unused.bytes);
    }
    if (called_off && *called_off)
        return DIO_FAIL(GrB_PANIC, "the compilation was called off");
    return host_compile(image, source);
}

static GrB_Info set_variable(DIO_UNUSED dio_gpu *gpu, void *module, const char *name,
                             const void *bytes, size_t size)
{
    return host_variable_set(module, name, bytes, size);
}

static GrB_Info check_launch(const kernel_entry *kernel, const dio_launch *launch)
{
    if (launch->blocks < 1 || launch->threads < 1 || launch->threads > kernel->thread_limit)
        return DIO_FAIL(GrB_PANIC, "%s cannot have %lld blocks of %d threads", kernel->name,
                        (long long)launch->blocks, launch->threads);
    if (launch->argument_count != kernel->parameter_count)
        return DIO_FAIL(GrB_PANIC, "%s takes %d arguments, not %d", kernel->name,
                        kernel->parameter_count, launch->argument_count);
    for (int k = 0; k < kernel->parameter_count; k++) {
        if (launch->argument_sizes[k] != kernel->parameter_sizes[k])
            return DIO_FAIL(GrB_PANIC, "argument %d of %s has %zu bytes, not %zu", k + 1,
                            kernel->name, kernel->parameter_sizes[k], launch->argument_sizes[k]);
    }
    return GrB_SUCCESS;
}

static GrB_Info launch_kernel(DIO_UNUSED dio_gpu *gpu, void *kernel, const dio_launch *launch)
{
    DIO_CHECK(check_launch(kernel, launch));
    require_context();
    if (refusals_left > 0) {
        refusals_left--;
        return DIO_FAIL(GrB_PANIC, "the stand-in refused a launch");
    }
    broken |= breaks_next;
    breaks_next = false;
    if (broken)
        return GrB_SUCCESS; /* As on a GPU, a fault shows only when somebody waits. */
    enter_device();
    const GrB_Info info = run_grid(kernel, launch);
    leave_device();
    return info;
}

static GrB_Info scan(DIO_UNUSED dio_gpu *gpu, void *scratch, size_t *scratch_bytes,
                     int64_t *numbers, int64_t count)
{
    *scratch_bytes = 256;
    if (count > dio_driver->longest_scan)
        return DIO_FAIL(GrB_PANIC, "a scan of %lld numbers is too long", (long long)count);
    uint64_t sum = 0;
    enter_device();
    for (int64_t k = 0; scratch && k < count; k++) {
        const uint64_t number = (uint64_t)numbers[k];
        numbers[k] = (int64_t)sum;
        sum += number;
    }
    leave_device();
    return GrB_SUCCESS;
}

static uint64_t sorted_bits(const dio_sort_job *job, int64_t k)
{
    const uint64_t key =
        job->key_size == 4 ? ((uint32_t *)job->keys[0])[k] : ((uint64_t *)job->keys[0])[k];
    return key << (64 - job->end_bit) >> (64 - job->end_bit + job->first_bit);
}

static int compare_places(const void *left, const void *right, void *job)
{
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    const uint64_t x = sorted_bits(job, a), y = sorted_bits(job, b);
    return x != y ? (x > y) - (x < y) : (a > b) - (a < b);
}

static void permute(void *const arrays[2], size_t size, const int64_t *order,
                    const dio_sort_job *job)
{
    if (size == 0)
        return;
    for (int64_t k = 0; k < job->count; k++)
        memcpy((char *)arrays[1] + k * size, (char *)arrays[0] + order[k] * size, size);
    if (!job->keeps_input)
        memset(arrays[0], POISON, job->count * size);
}

static GrB_Info sort(DIO_UNUSED dio_gpu *gpu, void *scratch, size_t *scratch_bytes,
                     dio_sort_job *job)
{
    int64_t *order = scratch;
    *scratch_bytes = job->count * sizeof *order;
    if (job->end_bit > 8 * (int)job->key_size)
        return DIO_FAIL(GrB_PANIC, "a key of %zu bytes has no bit %d", job->key_size, job->end_bit);
    if (!scratch)
        return GrB_SUCCESS;

    enter_device();
    for (int64_t k = 0; k < job->count; k++)
        order[k] = k;
    qsort_r(order, (size_t)job->count, sizeof *order, compare_places, job);
    permute(job->keys, job->key_size, order, job);
    permute(job->payloads, job->payload_size, order, job);
    leave_device();
    job->result = 1;
    return GrB_SUCCESS;
}

static void start_timer(DIO_UNUSED dio_gpu *gpu)
{
    timer = dio_now();
}

static double stop_timer(DIO_UNUSED dio_gpu *gpu)
{
    return dio_now() - timer;
}

static const dio_driver_table stand_in_driver = {
    .current_device = current_device,
    .open = open_device,
    .close = close_device,
    .enter = enter,
    .leave = leave,
    .trim = trim,
    .pin = pin,
    .unpin = unpin,
    .send_stage = send_stage,
    .await_stage = await_stage,
    .allocate = allocate,
    .release = release,
    .upload = copy,
    .download = copy,
    .copy = copy,
    .wait = wait_for_device,
    .wait_for_all = wait_for_device,
    .fill = fill,
    .map = map,
    .is_idle = is_idle,
    .open_compiler = open_compiler,
    .compile = compile,
    .set_variable = set_variable,
    .load = host_module_load,
    .unload = host_module_unload,
    .find_kernel = host_kernel_find,
    .launch = launch_kernel,
    .longest_scan = 1 << 30,
    .scan = scan,
    .sort = sort,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
};

void stand_in_use(bool checks_with_nvrtc)
{
    uses_nvrtc |= checks_with_nvrtc;
    dio_driver = &stand_in_driver;
}

int64_t stand_in_block_count(void)
{
    return block_count;
}

void stand_in_open_with(void (*step)(void))
{
    opening_step = step;
}

int64_t stand_in_pool_bytes(void)
{
    return pool_bytes;
}

bool stand_in_has_staging(void)
{
    return has_staging;
}

int stand_in_context_depth(void)
{
    return context_depth;
}

void stand_in_choose_device(int number)
{
    chosen_device = number;
}

void stand_in_refuse_launches(int count)
{
    refusals_left = count;
}

void stand_in_break(void)
{
    breaks_next = true;
}

__attribute__((constructor)) static void follow_environment(void)
{
    const char *choice = getenv("DIOID_STAND_IN");
    if (choice && choice[0] && strcmp(choice, "0") != 0)
        stand_in_use(strcmp(choice, "nvrtc") == 0);
}
