/* DLPack's deleters. A lender's may take the client's locks, so it never runs under one of ours.
 * Ours may be called while a graph is captured, so it does not wait for the device. */
#include "device.h"

#include "api/dxb/dlpack.h"
#include "dioid_toolbox.h"
#include "matrix/object.h"

STAND_IN_SUITE(deleters);

static GrB_Vector v;
static int deletions;

static void *take_locks(void *unused)
{
    dio_lock(&((dio_object *)v)->lock);
    dio_device_lock();
    dio_device_unlock();
    dio_unlock(&((dio_object *)v)->lock);
    return unused;
}

/* As NumPy's, which waits for the thread that has Python's lock. */
static void wait_for_another_thread(dio_tensor *tensor)
{
    pthread_t thread;
    (void)tensor;
    deletions +=
        pthread_create(&thread, NULL, take_locks, NULL) == 0 && pthread_join(thread, NULL) == 0;
}

static void borrow(void)
{
    static double values[] = {1, 2, 3};
    static int64_t length = 3;
    static dio_tensor tensor = {.major = DLPACK_MAJOR,
                                .deleter = wait_for_another_thread,
                                .data = values,
                                .device_type = DLPACK_CPU,
                                .rank = 1,
                                .type_code = DLPACK_FLOAT,
                                .type_bits = 64,
                                .type_lanes = 1,
                                .shape = &length};
    OK(DxB_Vector_fromDLPack(&v, &tensor));
}

Test(deleters, one_runs_after_the_call_on_the_gpu_that_overwrote_its_tensor, .timeout = 120)
{
    borrow();
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_FP64, v, NULL));
    VECTOR_IS(v, "-1 -2 -3");
    EQUAL(deletions, 1);
    cr_assert_gt(counter(DxB_KERNEL_LAUNCHES), 0);
    OK(GrB_free(&v));
}

Test(deleters, one_runs_after_pending_writes_have_been_merged, .timeout = 120)
{
    borrow();
    use_device(DxB_DEVICE_CPU);
    OK(GrB_Vector_removeElement(v, 1));
    OK(GrB_Vector_setElement_FP64(v, 7, 0));
    VECTOR_IS(v, "7 . 3");
    EQUAL(deletions, 1);
    OK(GrB_free(&v));
}

static void lend_and_end(GrB_Index length)
{
    dio_tensor *first = NULL, *second = NULL;
    OK(GrB_Vector_new(&v, GrB_FP64, length));
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, length, NULL));
    OK(GrB_Vector_apply_IndexOp_INT64(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 0, NULL));
    OK(DxB_Vector_lendDLPack(&first, v, DxB_GPU_MEMORY));
    OK(DxB_Vector_lendDLPack(&second, v, DxB_GPU_MEMORY));
    OK(GrB_free(&v));
    const int64_t waits = counter(DxB_DEVICE_WAITS);
    first->deleter(first);
    second->deleter(second);
    EQUAL(counter(DxB_DEVICE_WAITS), waits);
}

Test(deleters, an_ended_loan_keeps_its_memory_until_every_stream_has_been_waited_for)
{
    enum { BYTES = 8000 };
    dio_buffer *buffer = NULL;
    for (int round = 0; round < 3; round++) {
        lend_and_end(BYTES / sizeof(double));
        EQUAL(counter(DxB_DEVICE_BYTES), BYTES);
    }
    OK(DxB_Option_set(DxB_DEVICE_MEMORY, BYTES));
    OK(dio_buffer_new(&buffer, DIO_DEVICE, BYTES, 1));
    dio_buffer_release(buffer);
    EQUAL(counter(DxB_EVICTIONS), 0);

    OK(DxB_Option_set(DxB_DEVICE_MEMORY, 0));
    lend_and_end(1);
    OK(GrB_finalize());
    EQUAL(stand_in_block_count(), 0);
}

Test(deleters, a_large_loan_is_freed_at_once)
{
    dio_buffer *buffer = NULL;
    OK(dio_buffer_new(&buffer, DIO_DEVICE, 257, 1 << 20));
    OK(dio_buffer_anchor(buffer));
    const int64_t waits = counter(DxB_DEVICE_WAITS);
    dio_buffer_end_loan(buffer);
    EQUAL(counter(DxB_DEVICE_WAITS), waits + 1);
    EQUAL(counter(DxB_DEVICE_BYTES), 0);
}
