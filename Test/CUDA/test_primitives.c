/* Scans, sorts and transfers, against plain loops. */
#include "device.h"

#include "primitives/primitives.h"
#include "runtime/driver.h"

#include <string.h>

DEVICE_SUITE(primitives);

static dio_buffer *on_device(const void *data, int64_t count, size_t size)
{
    dio_buffer *buffer = NULL;
    OK(dio_buffer_from(&buffer, data, count, size));
    OK(dio_buffer_write(&buffer, DIO_DEVICE));
    return buffer;
}

static const void *on_host(dio_buffer *buffer)
{
    OK(dio_buffer_read(buffer, DIO_HOST));
    return dio_buffer_data(buffer, DIO_HOST);
}

static void check_sums(void)
{
    static const int64_t counts[] = {0, 1, 31, 32, 33, 127, 128, 1000, 16384, 16385, 100000};
    static int64_t numbers[100001];
    for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++)
        numbers[k] = (int64_t)random_below((uint64_t)1 << 33);

    dio_device_lock();
    for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
        dio_buffer *buffer = on_device(numbers, counts[c] + 1, sizeof *numbers);
        int64_t total = -1, sum = 0, k = 0;
        OK(dio_exclusive_sum(the_gpu(), dio_buffer_data(buffer, DIO_DEVICE), counts[c], &total));
        const int64_t *sums = on_host(buffer);
        while (k < counts[c] && sums[k] == sum)
            sum += numbers[k++];
        EQUAL(k, counts[c]);
        EQUAL(sums[k], sum);
        EQUAL(total, sum);
        dio_buffer_release(buffer);
    }
    dio_device_unlock();
}

Test(primitives, sums_of_every_length_reach_past_32_bits)
{
    check_sums();
}

Test(primitives, a_sum_that_is_too_long_for_cub_is_taken_in_pieces)
{
    static dio_driver_table short_scans;
    short_scans = *dio_driver;
    dio_driver = &short_scans;
    /* The sum of 16,385 numbers takes many pieces, then two, then one. */
    static const int64_t limits[] = {1000, 16385, 16386};
    for (size_t k = 0; k < sizeof limits / sizeof *limits; k++) {
        short_scans.longest_scan = limits[k];
        check_sums();
    }
}

enum { SORTED_COUNT = 30000, FIRST_BIT = 3, END_BIT = 14 };

static uint64_t word_at(const void *words, size_t size, int64_t k)
{
    return size == 4 ? ((const uint32_t *)words)[k] : ((const uint64_t *)words)[k];
}

/* Each key carries its first position above the sorted bits, and its payload is that too. */
static void check_sort(size_t key_size, size_t payload_size, bool shared)
{
    static uint64_t keys[SORTED_COUNT], payloads[SORTED_COUNT];
    for (uint64_t k = 0; k < SORTED_COUNT; k++) {
        const uint64_t key = k << END_BIT | random_below(1 << END_BIT);
        memcpy((char *)keys + k * key_size, &key, key_size);
        memcpy((char *)payloads + k * payload_size, &k, payload_size);
    }
    dio_sortable items = {SORTED_COUNT, on_device(keys, SORTED_COUNT, key_size),
                          payload_size ? on_device(payloads, SORTED_COUNT, payload_size) : NULL,
                          key_size, payload_size};
    dio_buffer *original = shared ? dio_buffer_share(items.keys) : NULL;
    OK(dio_radix_sort(the_gpu(), &items, FIRST_BIT, END_BIT));

    const void *sorted = on_host(items.keys), *carried = on_host(items.payloads);
    int64_t faults = 0, previous = -1;
    for (int64_t k = 0; k < SORTED_COUNT; k++) {
        const uint64_t key = word_at(sorted, key_size, k), position = key >> END_BIT;
        const int64_t order = (int64_t)(key % (1 << END_BIT) >> FIRST_BIT << 32 | position);
        faults += order <= previous || key != word_at(keys, key_size, (int64_t)position) ||
                  (carried && word_at(carried, payload_size, k) != position);
        previous = order;
    }
    EQUAL(faults, 0);
    cr_assert(!shared || memcmp(on_host(original), keys, SORTED_COUNT * key_size) == 0);
    dio_buffer_release(original);
    dio_sortable_release(&items);
}

Test(primitives, sorts_are_stable_and_leave_shared_input_alone)
{
    dio_device_lock();
    for (size_t key_size = 4; key_size <= 8; key_size += 4) {
        for (size_t payload_size = 0; payload_size <= 8; payload_size += 4) {
            check_sort(key_size, payload_size, false);
            check_sort(key_size, payload_size, true);
        }
    }
    dio_device_unlock();
}

Test(primitives, arrays_of_every_size_cross_the_bus_and_return)
{
    enum { MOST = (70 << 20) / sizeof(uint32_t) + 3 };
    uint32_t *words = calloc(MOST, sizeof *words);
    for (uint32_t k = 0; k < MOST; k++)
        words[k] = k * 2654435761U;

    dio_device_lock();
    for (int64_t count = MOST; count > 0; count /= 5) {
        dio_buffer *buffer = on_device(words, count, sizeof *words);
        cr_assert(memcmp(on_host(buffer), words, count * sizeof *words) == 0);
        dio_buffer_release(buffer);
    }
    dio_device_unlock();
    free(words);
}

Test(primitives, indices_of_every_count_narrow_on_the_way_up_and_widen_on_the_way_down)
{
    enum { MOST = (18 << 20) / sizeof(uint32_t) + 3 };
    uint64_t *words = calloc(MOST, sizeof *words), *back = calloc(MOST + 1, sizeof *back);
    for (uint32_t k = 0; k < MOST; k++)
        words[k] = k * 2654435761U >> 1;
    dio_conversion widening = dio_integer_conversion(false, true);
    for (int64_t count = MOST; count > 0; count /= 7) {
        dio_narrowing narrowing = dio_checked_narrowing();
        dio_buffer *buffer = NULL;
        memset(back, 0, (count + 1) * sizeof *back);
        OK(dio_buffer_copy_in(&buffer, DIO_DEVICE, words, count, &narrowing.conversion));
        OK(dio_buffer_copy_out(back, buffer, count, &widening));
        cr_assert(!narrowing.overflowed && back[count] == 0);
        cr_assert(memcmp(back, words, count * sizeof *words) == 0);
        dio_buffer_release(buffer);
    }
    free(words);
    free(back);
}
