/* Allocating the results of fused steps by their bounds, and cutting them to size later. */
#include "run/fuse.h"

#include "core/options.h"
#include "core/trace.h"
#include "plan/fusion_route.h"
#include "run/methods/methods.h"

/* ---- Queueing ---- */

/* It holds shares, and starts zeroed. */
typedef struct {
    dio_matrix matrix;
    dio_tally *tally;
} result;

static void release(result *T)
{
    dio_matrix_release(&T->matrix);
    dio_tally_release(T->tally);
}

/* Queues a step that makes a sparse matrix of the size of `shape`. */
static GrB_Info make(const dio_backend *gpu, result *made, const dio_fused_plan *plan,
                     const dio_type *type, const dio_matrix *shape)
{
    const dio_fused_step *step = &plan->step;
    dio_matrix *T = &made->matrix;
    *T = dio_matrix_shape(type, shape->row_count, shape->column_count);
    if (plan->entries == 0)
        return dio_matrix_make_empty(T);
    if (plan->iso)
        DIO_CHECK(dio_matrix_make_iso(T, (dio_value){type, &plan->value}));
    DIO_CHECK(dio_matrix_allocate_entries(T, DIO_DEVICE, plan->entries));
    DIO_CHECK(T->row_count == 1
                  ? dio_matrix_close_row(T)
                  : dio_matrix_allocate_rows(T, DIO_DEVICE, DIO_SPARSE, T->row_count));
    if (!step->keeps_all || step->operands[step->drivers[0]].tally)
        DIO_CHECK(dio_tally_new(&made->tally, 0));
    return gpu->fuser->queue(gpu, T, made->tally, step);
}

/* Puts a sparse copy in the place of a bitmap. */
static GrB_Info list(const dio_backend *gpu, result *listed, dio_fused_input *X)
{
    const dio_type *type = X->constant.bytes ? X->constant.type : X->stored->type;
    dio_fused_plan plan = {{.kind = DIO_FUSED_LIST,
                            .operands = {[DIO_FUSED_A] = *X},
                            .driver_count = 1,
                            .type = type,
                            .keeps_all = true},
                           .entries = X->stored->entry_count,
                           .iso = X->constant.bytes};
    if (plan.iso)
        dio_cast(&plan.value, type, X->constant.bytes, X->constant.type, 1);
    DIO_CHECK(make(gpu, listed, &plan, type, X->stored));
    X->stored = &listed->matrix;
    X->tally = listed->tally;
    return GrB_SUCCESS;
}

static GrB_Info change(const dio_backend *gpu, dio_object *C, const dio_fused_plan *plan)
{
    dio_matrix *stored = &C->stored;
    dio_tally *tally = C->tally;
    if (plan->entries == 0)
        return GrB_SUCCESS;
    if (!tally && stored->format == DIO_BITMAP)
        DIO_CHECK(dio_tally_new(&tally, stored->entry_count));
    const GrB_Info info = gpu->fuser->queue(gpu, stored, tally, &plan->step);
    if (info != GrB_SUCCESS) {
        dio_tally_release(C->tally ? NULL : tally);
        return info;
    }
    C->tally = tally;
    stored->entry_count = dio_min(stored->entry_count + plan->entries, dio_place_count(stored));
    dio_object_touch(C);
    return GrB_SUCCESS;
}

/* Queues a step that changes C in place, or makes a matrix of C's size and that type. */
static GrB_Info run_step(const dio_backend *gpu, result *T, dio_fused_plan *plan,
                         const dio_type *type, dio_object *C)
{
    GrB_Info info = GrB_SUCCESS;
    dio_fused_step *step = &plan->step;
    result lists[2] = {0};
    for (int k = 0; k < step->driver_count; k++) {
        dio_fused_input *driver = &step->operands[step->drivers[k]];
        if (dio_is_dense(driver->stored))
            DIO_TRY(list(gpu, &lists[k], driver));
    }
    info = step->in_place ? change(gpu, C, plan) : make(gpu, T, plan, type, &C->stored);
cleanup:
    release(&lists[0]);
    release(&lists[1]);
    return info;
}

static GrB_Info take(const dio_backend *gpu, dio_object *C, result *T)
{
    dio_object_replace(C, &T->matrix, C->by_column);
    C->tally = T->tally;
    T->tally = NULL;
    return C->tally ? GrB_SUCCESS : dio_object_written(gpu, C);
}

static GrB_Info add_up(const dio_backend *gpu, const dio_fused_step *step, const dio_call *call)
{
    uint64_t sum = 0;
    memcpy(&sum, step->add->identity, step->type->size);
    dio_note_fused_wait();
    DIO_CHECK(gpu->fuser->reduce(gpu, &sum, step));
    dio_deliver_sum(call, (dio_value){step->type, &sum});
    return GrB_SUCCESS;
}

GrB_Info dio_fuse(const dio_backend *gpu, dio_fusion *fusion, const dio_call *call)
{
    if (!call->C)
        return add_up(gpu, &fusion->last.step, call);
    GrB_Info info = GrB_SUCCESS;
    dio_object *C = call->C;
    result product = {0}, T = {0};
    if (fusion->has_product) {
        DIO_TRACE("push");
        DIO_TRY(run_step(gpu, &product, &fusion->product, fusion->product.step.type, C));
        fusion->product_shape = product.matrix;
        fusion->last.step.operands[DIO_FUSED_A].tally = product.tally;
    }
    if (fusion->has_last)
        DIO_TRY(run_step(gpu, &T, &fusion->last, C->stored.type, C));
    if (fusion->last.step.in_place)
        DIO_TRACE("in place");
    else
        info = take(gpu, C, fusion->has_last ? &T : &product);
cleanup:
    release(&product);
    release(&T);
    return info;
}

/* ---- Settling ---- */

static void set_count(dio_matrix *A, int64_t count)
{
    if (dio_is_dense(A)) {
        A->entry_count = count;
        return;
    }
    dio_matrix_trim(A, count);
    if (A->row_count == 1) {
        ((int64_t *)dio_buffer_data(A->offsets, DIO_HOST))[1] = count;
        A->filled_rows = count > 0;
    }
}

/* Other readers may be checking A's type and size, so its storage is never left zeroed. Any format
 * is a right one, so only a fault of the device fails this. */
static GrB_Info conform(const dio_backend *backend, dio_object *A)
{
    if (dio_chosen_format(A, &A->stored, A->stored.filled_rows) == A->stored.format)
        return GrB_SUCCESS;
    dio_matrix T = dio_matrix_share(&A->stored), former = A->stored;
    const GrB_Info info = dio_step_conform(backend, &T, A);
    A->stored = T;
    dio_matrix_release(&former);
    return info == GrB_PANIC ? info : GrB_SUCCESS;
}

/* The tally goes last, since a reader that finds none takes no lock. */
static GrB_Info settle(const dio_backend *gpu, dio_object *A)
{
    set_count(&A->stored, A->tally->count);
    const GrB_Info info =
        conform(gpu && dio_options.device != DxB_DEVICE_CPU ? gpu : &dio_cpu_backend, A);
    dio_tally_release(atomic_exchange(&A->tally, NULL));
    return info;
}

GrB_Info dio_settle_if_reported(const dio_backend *gpu, dio_object *A)
{
    return A && A->tally && A->tally->outstanding == 0 ? settle(gpu, A) : GrB_SUCCESS;
}

GrB_Info dio_settle_count(dio_object *A)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_backend *gpu = dio_gpu_ready();
    dio_device_lock();
    if (A->tally && A->tally->outstanding > 0) {
        dio_note_fused_wait();
        DIO_TRY(gpu ? gpu->fuser->await(gpu, A->tally)
                    : DIO_FAIL(GrB_PANIC, "the GPU failed before it had computed the object"));
    }
    info = dio_settle_if_reported(gpu, A);
cleanup:
    dio_device_unlock();
    return info;
}
