/* Opens the driver, and puts counters and sticky faults between it and its callers. */
#include "core/trace.h"
#include "fused/queue.h"
#include "runtime/blocks.h"
#include "runtime/driver.h"
#include "runtime/transfer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const dio_driver_table *dio_driver = &dio_cuda_driver;

GrB_Info dio_driver_health(dio_gpu *gpu)
{
    return gpu->fault[0] ? DIO_FAIL(GrB_PANIC, "%s", gpu->fault) : GrB_SUCCESS;
}

GrB_Info dio_driver_outcome(dio_gpu *gpu, GrB_Info info)
{
    char cause[DIO_ERROR_CAPACITY];
    bool idle;
    if (info != GrB_PANIC)
        return info;
    snprintf(cause, sizeof cause, "%s", dio_error_text());
    if (dio_driver->is_idle(gpu, &idle) != GrB_SUCCESS)
        memcpy(gpu->fault, cause, sizeof cause);
    return DIO_FAIL(GrB_PANIC, "%s", cause);
}

/* ---- The device's functions ---- */

static dio_gpu *owner(dio_device_context *device)
{
    return (dio_gpu *)((char *)device - offsetof(dio_gpu, device));
}

static GrB_Info allocate(dio_device_context *device, void **block, size_t bytes)
{
    return dio_block_allocate(owner(device), block, bytes);
}

static void release(dio_device_context *device, void *block, size_t bytes)
{
    if (!dio_queue_holds_back(owner(device), block, bytes))
        dio_block_free(owner(device), block, bytes);
}

static void enter(dio_device_context *device)
{
    dio_gpu *gpu = owner(device);
    gpu->callers_state = dio_driver->enter(gpu);
}

static void leave(dio_device_context *device)
{
    dio_driver->leave(owner(device)->callers_state);
}

static GrB_Info upload(dio_device_context *device, void *target, const void *host, int64_t count,
                       dio_conversion *conversion)
{
    return dio_gpu_upload(owner(device), target, host, count, conversion);
}

static GrB_Info download(dio_device_context *device, void *host, const void *source, int64_t count,
                         dio_conversion *conversion)
{
    DIO_CHECK(dio_queue_launch(owner(device)));
    return dio_gpu_download(owner(device), host, source, count, conversion);
}

static GrB_Info copy(dio_device_context *device, void *target, const void *source, size_t bytes)
{
    dio_gpu *gpu = owner(device);
    return DIO_QUEUE(gpu, copy(gpu, target, source, bytes));
}

static GrB_Info wait_for_stream(dio_device_context *device)
{
    dio_gpu *gpu = owner(device);
    dio_count(DxB_DEVICE_WAITS, 1);
    DIO_CHECK(DIO_QUEUE(gpu, wait(gpu)));
    return dio_queue_deliver_all(gpu);
}

static GrB_Info wait_for_all(dio_device_context *device)
{
    dio_gpu *gpu = owner(device);
    dio_count(DxB_DEVICE_WAITS, 1);
    return DIO_QUEUE(gpu, wait_for_all(gpu));
}

GrB_Info dio_device_fill(dio_gpu *gpu, void *block, int byte, size_t bytes)
{
    return bytes == 0 ? GrB_SUCCESS : DIO_QUEUE(gpu, fill(gpu, block, byte, bytes));
}

void dio_profile_begin(dio_gpu *gpu)
{
    if (gpu->profiling)
        dio_driver->start_timer(gpu);
}

void dio_profile_end(dio_gpu *gpu, const char *file, const char *kernel, int64_t size)
{
    if (gpu->profiling)
        fprintf(stderr, "kernel %10.1f us  %s:%s [%lld]\n", 1e6 * dio_driver->stop_timer(gpu), file,
                kernel, (long long)size);
}

/* ---- Mailboxes ---- */

enum { SLOT_COUNT = 8 };

typedef struct dio_mail_slot {
    _Alignas(64) int64_t words[DIO_MAILBOX_BYTES / sizeof(int64_t)];
    _Atomic int64_t flag;
} mail_slot;

dio_mailbox dio_mailbox_open(dio_gpu *gpu)
{
    mail_slot *slot = &gpu->device_slots[++gpu->last_ticket % SLOT_COUNT];
    return (dio_mailbox){slot->words, (int64_t *)&slot->flag, gpu->last_ticket, gpu->counters};
}

GrB_Info dio_await_change(dio_gpu *gpu, const _Atomic int64_t *word, int64_t former)
{
    /* A kernel that faults never posts. Asking the driver takes microseconds, so it is rare. */
    enum { SPINS_PER_QUERY = 1 << 18 };
    bool idle = false;
    for (int64_t spins = 1; atomic_load_explicit(word, memory_order_acquire) == former; spins++) {
        if (idle)
            return dio_driver_outcome(gpu,
                                      DIO_FAIL(GrB_PANIC, "a GPU kernel ended without answering"));
        if (spins % SPINS_PER_QUERY == 0)
            DIO_CHECK(DIO_DRIVE(gpu, is_idle(gpu, &idle)));
    }
    return GrB_SUCCESS;
}

/* The kernel came after all fused steps that have been launched, so their counts are there too. */
GrB_Info dio_mailbox_read(dio_gpu *gpu, dio_mailbox mailbox, void *target, size_t bytes)
{
    mail_slot *slot = &gpu->host_slots[mailbox.ticket % SLOT_COUNT];
    dio_count(DxB_DEVICE_WAITS, 1);
    for (int64_t seen; (seen = slot->flag) != mailbox.ticket;)
        DIO_CHECK(dio_await_change(gpu, &slot->flag, seen));
    memcpy(target, slot->words, bytes);
    return dio_queue_deliver_all(gpu);
}

/* ---- Opening and closing ---- */

static void close_driver(dio_gpu *gpu)
{
    dio_driver->close(gpu);
    gpu->counters = NULL;
    gpu->fault[0] = '\0';
}

static GrB_Info prepare_mail(dio_gpu *gpu)
{
    const size_t counter_bytes = DIO_DEVICE_COUNTER_COUNT * sizeof(int64_t);
    DIO_CHECK(dio_driver->map(gpu, (void **)&gpu->host_slots, (void **)&gpu->device_slots,
                              (SLOT_COUNT + 1) * sizeof(mail_slot)));
    gpu->host_reports = (_Atomic int64_t *)gpu->host_slots[SLOT_COUNT].words;
    gpu->device_reports = gpu->device_slots[SLOT_COUNT].words;
    memset(gpu->host_slots, 0, SLOT_COUNT * sizeof(mail_slot));
    DIO_CHECK(dio_driver->allocate(gpu, (void **)&gpu->counters, counter_bytes));
    return dio_device_fill(gpu, gpu->counters, 0, counter_bytes);
}

GrB_Info dio_runtime_open(dio_gpu *gpu)
{
    const char *profile = getenv("DIOID_PROFILE");
    gpu->profiling = profile && strcmp(profile, "1") == 0;

    /* The stand-in device guards the end of each block, which a rounded size would hide. */
    gpu->keeps_spare_blocks = dio_driver == &dio_cuda_driver;

    dio_device_context *device = &gpu->device;
    device->allocate = allocate;
    device->release = release;
    device->upload = upload;
    device->download = download;
    device->copy = copy;
    device->wait = wait_for_stream;
    device->wait_for_all = wait_for_all;
    device->enter = enter;
    device->leave = leave;
    device->upload_rate = 25e9f; /* as on an H100 beside 16 cores */
    device->download_rate = 10e9f;

    GrB_Info info = dio_driver->open(gpu);
    if (info == GrB_SUCCESS) {
        const int callers_state = dio_driver->enter(gpu);
        info = prepare_mail(gpu);
        if (info == GrB_SUCCESS)
            info = dio_modules_open(gpu);
        dio_driver->leave(callers_state);
    }
    if (info == GrB_SUCCESS)
        return info;
    snprintf(gpu->chip.description, sizeof gpu->chip.description, "%s", dio_error_text());
    close_driver(gpu);
    return GrB_NOT_IMPLEMENTED;
}

void dio_runtime_close(dio_gpu *gpu)
{
    const int callers_state = dio_driver->enter(gpu);
    (void)dio_driver->wait(gpu); /* A fault no longer matters. */
    dio_queue_close(gpu);
    dio_blocks_release(gpu);
    dio_modules_release(gpu);
    dio_staging_release(gpu);
    dio_driver->release(gpu, gpu->counters);
    dio_driver->leave(callers_state);
    close_driver(gpu);
}

/* ---- In the child of a fork, which only frees buffers and reads their host copies ---- */

static void do_nothing(DIO_UNUSED dio_device_context *device) {}

static void forget(DIO_UNUSED dio_device_context *device, DIO_UNUSED void *block,
                   DIO_UNUSED size_t bytes)
{
}

static GrB_Info succeed(DIO_UNUSED dio_device_context *device)
{
    return GrB_SUCCESS;
}

static GrB_Info refuse(DIO_UNUSED dio_device_context *device, DIO_UNUSED void *host,
                       DIO_UNUSED const void *source, DIO_UNUSED int64_t count,
                       DIO_UNUSED dio_conversion *conversion)
{
    return DIO_FAIL(GrB_INVALID_OBJECT,
                    "the object could not be copied from the GPU when this process was forked");
}

void dio_runtime_abandon(dio_gpu *gpu)
{
    dio_device_context *device = &gpu->device;
    device->enter = device->leave = do_nothing;
    device->wait = device->wait_for_all = succeed;
    device->release = forget;
    device->download = refuse;
}
