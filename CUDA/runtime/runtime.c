/* Opens the driver, and puts counters and sticky faults between it and its callers. */
#include "core/trace.h"
#include "runtime/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const dio_driver_table *dio_driver = &dio_cuda_driver;
dio_chip_facts dio_chip;

static char fault[DIO_ERROR_CAPACITY];
static bool profiling;

GrB_Info dio_driver_health(void)
{
    return fault[0] ? DIO_FAIL(GrB_PANIC, "%s", fault) : GrB_SUCCESS;
}

GrB_Info dio_driver_outcome(GrB_Info info)
{
    if (info == GrB_PANIC)
        snprintf(fault, sizeof fault, "%s", dio_error_text());
    return info;
}

static GrB_Info allocate(void **block, size_t bytes)
{
    return DIO_DRIVE(memory.allocate(block, bytes));
}

static void release(void *block)
{
    dio_driver->memory.release(block);
}

static GrB_Info upload(void *device, const void *host, size_t bytes)
{
    return DIO_DRIVE(memory.upload(device, host, bytes));
}

static GrB_Info download(void *host, const void *device, size_t bytes)
{
    dio_count(DxB_DEVICE_WAITS, 1);
    return DIO_DRIVE(memory.download(host, device, bytes));
}

static GrB_Info copy(void *target, const void *source, size_t bytes)
{
    return DIO_DRIVE(memory.copy(target, source, bytes));
}

static GrB_Info wait_for_stream(void)
{
    dio_count(DxB_DEVICE_WAITS, 1);
    return DIO_DRIVE(memory.wait());
}

static GrB_Info wait_for_all(void)
{
    dio_count(DxB_DEVICE_WAITS, 1);
    return DIO_DRIVE(memory.wait_for_all());
}

static int number(void)
{
    return dio_chip.number;
}

static const dio_device_table device_table = {allocate, release,         upload,       download,
                                              copy,     wait_for_stream, wait_for_all, number};

GrB_Info dio_device_fill(void *block, int byte, size_t bytes)
{
    return bytes == 0 ? GrB_SUCCESS : DIO_DRIVE(fill(block, byte, bytes));
}

void dio_profile_begin(void)
{
    if (profiling)
        dio_driver->start_timer();
}

void dio_profile_end(const char *file, const char *kernel, int64_t size)
{
    if (profiling)
        fprintf(stderr, "kernel %10.1f us  %s:%s [%lld]\n", 1e6 * dio_driver->stop_timer(), file,
                kernel, (long long)size);
}

/* ---- Mailboxes ---- */

enum { SLOT_COUNT = 8 };

typedef struct {
    _Alignas(64) int64_t words[DIO_MAILBOX_BYTES / sizeof(int64_t)];
    _Atomic int64_t flag;
} mail_slot;

static mail_slot *host_slots, *device_slots;
static int64_t last_ticket;

dio_mailbox dio_mailbox_open(void)
{
    mail_slot *slot = &device_slots[++last_ticket % SLOT_COUNT];
    return (dio_mailbox){slot->words, (int64_t *)&slot->flag, last_ticket, dio_chip.counters};
}

GrB_Info dio_mailbox_read(dio_mailbox mailbox, void *target, size_t bytes)
{
    /* A kernel that faults never posts. Asking the driver takes microseconds, so it is rare. */
    enum { SPINS_PER_QUERY = 1 << 18 };
    mail_slot *slot = &host_slots[mailbox.ticket % SLOT_COUNT];
    bool idle = false;

    dio_count(DxB_DEVICE_WAITS, 1);
    for (int64_t spins = 1;
         atomic_load_explicit(&slot->flag, memory_order_acquire) != mailbox.ticket; spins++) {
        if (idle)
            return dio_driver_outcome(DIO_FAIL(GrB_PANIC, "a GPU kernel ended without answering"));
        if (spins % SPINS_PER_QUERY == 0)
            DIO_CHECK(DIO_DRIVE(is_idle(&idle)));
    }
    memcpy(target, slot->words, bytes);
    return GrB_SUCCESS;
}

/* ---- Opening and closing ---- */

static void close_driver(void)
{
    dio_modules_release();
    if (dio_chip.counters)
        release(dio_chip.counters);
    dio_chip.counters = NULL;
    dio_driver->close();
    fault[0] = '\0';
}

GrB_Info dio_runtime_open(const char **description)
{
    GrB_Info info = GrB_SUCCESS;
    const size_t counter_bytes = DIO_DEVICE_COUNTER_COUNT * sizeof(int64_t);

    *description = dio_chip.description;
    if (dio_device)
        return GrB_SUCCESS;

    DIO_TRY(dio_driver->open(&dio_chip));
    DIO_TRY(dio_driver->map((void **)&host_slots, (void **)&device_slots,
                            SLOT_COUNT * sizeof(mail_slot)));
    memset(host_slots, 0, SLOT_COUNT * sizeof(mail_slot));
    DIO_TRY(allocate((void **)&dio_chip.counters, counter_bytes));
    DIO_TRY(dio_device_fill(dio_chip.counters, 0, counter_bytes));

    const char *profile = getenv("DIOID_PROFILE");
    profiling = profile && strcmp(profile, "1") == 0;
    dio_device = &device_table;
    return GrB_SUCCESS;

cleanup:
    snprintf(dio_chip.description, sizeof dio_chip.description, "%s", dio_error_text());
    close_driver();
    return GrB_NOT_IMPLEMENTED;
}

void dio_runtime_close(void)
{
    if (!dio_device)
        return;
    (void)dio_driver->memory.wait(); /* A fault no longer matters. */
    close_driver();
    dio_device = NULL;
}
