/* Sorting each row by value: by radix where the order is that of numbers, else by comparisons. */
#include "common/launch.h"
#include "tuples/tuples.h"

static bool has_radix_keys(dio_function less)
{
    const dio_operator *op = less.op;
    return (op->opcode == DIO_LT || op->opcode == DIO_GT) && !less.swapped;
}

/* Both leave in the tuples' values the slot of A that belongs at each slot of the result. */

static GrB_Info order_by_radix(dio_gpu *gpu, dio_gpu_tuples *order, dio_gpu_matrix A,
                               dio_function less, dio_module *module)
{
    order->row_bits = dio_bits_below(A.stored_rows);
    order->column_bits = 8 * (int)less.op->x_type->size;
    DIO_CHECK(dio_gpu_tuples_allocate(order));

    const dio_gpu_tuples_view view = dio_gpu_tuples_view_of(order);
    const bool falling = less.op->opcode == DIO_GT;
    DIO_CHECK(DIO_LAUNCH(module, "make_keys", dio_blocks_for_threads(view.count), DIO_THREADS, 0,
                         &view, &A, &falling));
    return dio_gpu_tuples_sort(gpu, order, 0);
}

/* Batcher's bitonic network, in the form whose exchanges all go one way and so suit any length.
 * Unlike a merge it loses no entry when the comparison is not a consistent order. */
static GrB_Info order_by_comparing(dio_gpu *gpu, dio_gpu_tuples *order, dio_gpu_matrix A,
                                   dio_module *module)
{
    const int64_t blocks = dio_blocks_for_threads(order->count);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    int64_t longest = 0;

    DIO_CHECK(dio_buffer_new(&order->values, DIO_DEVICE, order->count, sizeof(int64_t)));
    const int64_t *slots = dio_on_device(order->values);
    DIO_CHECK(DIO_LAUNCH(module, "start_order", blocks, DIO_THREADS, 0, &slots, &A, &mailbox));
    DIO_CHECK(dio_mailbox_read(gpu, mailbox, &longest, sizeof longest));
    for (int64_t half = 1; half < longest; half *= 2) {
        for (int64_t distance = half; distance > 0; distance /= 2) {
            const int64_t flipped = distance == half ? 2 * half - 1 : distance;
            DIO_CHECK(DIO_LAUNCH(module, "exchange", blocks, DIO_THREADS, 0, &slots, &A, &flipped));
        }
    }
    return GrB_SUCCESS;
}

GrB_Info dio_gpu_sort(const dio_backend *backend, dio_matrix *T, dio_matrix *P, const dio_matrix *A,
                      dio_function less)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    dio_variant variant = dio_variant_of("sort.cu");
    dio_gpu_tuples order = {.count = A->entry_count, .type = P->type};
    dio_module *module;
    dio_gpu_matrix source;

    dio_variant_matrix(&variant, "Source", A);
    dio_variant_function(&variant, "Compare", less);
    dio_variant_values(&variant, "Other", has_radix_keys(less) ? less.op->x_type : A->type);
    dio_variant_number(&variant, "BY_RADIX", has_radix_keys(less));
    DIO_TRY(dio_module_load(gpu, &module, &variant));
    DIO_TRY(dio_gpu_input_with_rows(gpu, &source, A, true));
    DIO_TRY(has_radix_keys(less) ? order_by_radix(gpu, &order, source, less, module)
                                 : order_by_comparing(gpu, &order, source, module));

    dio_matrix_share_rows(T, A);
    T->filled_rows = A->filled_rows;
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE, A->entry_count));
    dio_matrix_share_structure(P, T);
    P->values = dio_buffer_share(order.values);
    const dio_gpu_matrix target = dio_gpu_output(T);
    const int64_t *slots = dio_on_device(order.values);
    DIO_TRY(DIO_LAUNCH(module, "arrange", dio_blocks_for_threads(order.count), DIO_THREADS, 0,
                       &target, &slots, &source));

cleanup:
    dio_gpu_tuples_release(&order);
    return info;
}
