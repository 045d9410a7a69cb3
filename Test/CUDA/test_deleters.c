/* A lender's deleter may take the client's locks, so it never runs under one of ours. */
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
