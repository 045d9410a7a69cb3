/* Memory that is no longer used goes back by itself. */
#include "device.h"

#include "runtime/idle.h"

#include <string.h>
#include <unistd.h>

STAND_IN_SUITE(idle);

enum { SECOND = 1000 / DIO_IDLE_TICK_MILLISECONDS, LARGE = 600 << 20 };

static void use_and_free(int64_t bytes)
{
    dio_buffer *buffer = NULL;
    OK(dio_buffer_new(&buffer, DIO_DEVICE, bytes, 1));
    dio_buffer_release(buffer);
}

Test(idle, the_pool_shrinks_with_no_further_call, .timeout = 120)
{
    use_and_free(LARGE);
    while (stand_in_pool_bytes() >= LARGE)
        usleep(10000);
    EQUAL(counter(DxB_DEVICE_BYTES), 0);
}

Test(idle, a_loop_keeps_what_it_needs_and_loses_an_old_peak)
{
    dio_idle_watch watch = {0};
    dio_gpu *gpu = the_gpu();
    dio_device_lock(); /* the real thread sees a long call */
    use_and_free(LARGE);
    for (int tick = 0; tick < 30 * SECOND; tick++) {
        gpu->device.turn++;
        gpu->device.recent_peak = LARGE;
        dio_idle_tick(gpu, &watch);
    }
    cr_assert_geq(stand_in_pool_bytes(), LARGE);
    for (int tick = 0; tick < 10 * SECOND; tick++) {
        gpu->device.turn++;
        use_and_free(1000);
        dio_idle_tick(gpu, &watch);
    }
    cr_assert_lt(stand_in_pool_bytes(), LARGE);
    dio_device_unlock();
}

Test(idle, a_large_block_is_kept_for_its_size_until_another_is_asked_for, .timeout = 120)
{
    enum { SIZE = 3 << 20 };
    dio_idle_watch watch = {0};
    dio_gpu *gpu = the_gpu();
    dio_device_lock();
    gpu->keeps_spare_blocks = true;
    const int64_t others = stand_in_block_count();
    for (int round = 0; round < 6; round++) {
        use_and_free(SIZE + round / 2);
        EQUAL(stand_in_block_count(), others + 1);
    }
    dio_device_unlock();
    while (stand_in_block_count() > others) /* the real thread may have the lock */
        dio_idle_tick(gpu, &watch);
}

static void push(GrB_Matrix w, const void *operands)
{
    const GrB_Matrix *factors = operands;
    OK(GrB_mxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, factors[0], factors[1], NULL));
}

static void upload(int64_t bytes)
{
    dio_buffer *buffer = NULL;
    OK(dio_buffer_new(&buffer, DIO_HOST, bytes, 1));
    memset(dio_buffer_data(buffer, DIO_HOST), 1, (size_t)bytes);
    dio_device_lock();
    OK(dio_buffer_read(buffer, DIO_DEVICE));
    dio_device_unlock();
    dio_buffer_release(buffer);
}

Test(idle, workspaces_and_staging_go_and_come_back)
{
    enum { ROWS = 100, COLUMNS = 1 << 20, STAGED = 8 << 20 };
    GrB_Matrix factors[] = {random_matrix(GrB_INT64, (matrix_recipe){1, ROWS, 2, EVEN, 0}),
                            random_matrix(GrB_INT64, (matrix_recipe){ROWS, COLUMNS, 900, EVEN, 0})};
    assert_sides_agree(GrB_INT64, 1, COLUMNS, push, factors);
    cr_assert_gt(counter(DxB_DEVICE_BYTES), COLUMNS * sizeof(int64_t));
    upload(STAGED);
    cr_assert(stand_in_has_staging());

    dio_idle_watch watch = {0};
    for (int tick = 0; tick < 30 * SECOND; tick++)
        dio_idle_tick(the_gpu(), &watch);
    cr_assert_lt(stand_in_pool_bytes(), COLUMNS);
    cr_assert(!stand_in_has_staging());

    assert_sides_agree(GrB_INT64, 1, COLUMNS, push, factors);
    upload(STAGED);
    cr_assert(stand_in_has_staging());
    GrB_free(&factors[0]), GrB_free(&factors[1]);
}
