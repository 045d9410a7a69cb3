/* The sum of several matrices. toolbox/sum.cu explains the method. */
#include "common/launch.h"

#include "toolbox/sum_arguments.h"

enum { SLACK = 7, MOST_SHARED_BYTES = 60 << 10 };

GrB_Info dio_gpu_sum(const dio_backend *backend, dio_matrix *T, const dio_matrix *terms, int count,
                     const dio_monoid *add)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    dio_buffer *table = NULL, *bounds = NULL, *progress = NULL;
    dio_sortable samples = {.key_size = sizeof(uint64_t)};
    sum_term listed[DIO_SUM_TERMS];
    int64_t most_entries = 0;

    const int thread_bytes = ITEMS * (int)(sizeof(uint64_t) + T->type->size + sizeof(uint16_t));
    const int threads =
        (int)dio_min(MOST_THREADS, MOST_SHARED_BYTES / thread_bytes / DIO_WARP * DIO_WARP);
    /* Beside a stride for each of its samples, a tile holds at most one more from each term, and
     * that term's padding. Those strides are given one part in SLACK of the room. */
    const int room = (threads - count) * ITEMS;
    if (room < 4 * count)
        return DIO_FAIL(DIO_DECLINED, "%d terms of that type do not fit a block", count);
    sum_plan plan = {.row_count = T->row_count,
                     .count = count,
                     .column_bits = dio_bits_below(T->column_count),
                     .stride = (int)dio_max(room / (SLACK * count), 1)};
    plan.samples_per_tile = room / plan.stride - count;
    for (int q = 0; q < count; q++) {
        dio_gpu_matrix term;
        DIO_TRY(dio_gpu_input(&term, &terms[q]));
        listed[q] = (sum_term){term.offsets, term.indices, term.values, samples.count};
        samples.count += dio_divide_up(term.entry_count, plan.stride);
        most_entries += term.entry_count;
    }
    plan.sample_count = samples.count;
    plan.tile_count = dio_divide_up(samples.count, plan.samples_per_tile);
    const int64_t bound_count = (plan.tile_count + 1) * count;

    dio_variant variant = dio_variant_of("sum.cu");
    dio_module *module;
    DIO_TRY(dio_matrix_allocate_rows(T, DIO_DEVICE, DIO_SPARSE, T->row_count));
    dio_variant_matrix(&variant, "Target", T);
    dio_variant_monoid(&variant, "Add", add);
    dio_variant_number(&variant, "THREADS", threads);
    DIO_TRY(dio_module_load(gpu, &module, &variant));
    DIO_TRY(dio_buffer_from(&table, listed, count, sizeof *listed));
    DIO_TRY(dio_buffer_read(table, DIO_DEVICE));
    DIO_TRY(dio_buffer_new(&samples.keys, DIO_DEVICE, samples.count, samples.key_size));
    plan.terms = dio_on_device(table);
    plan.samples = dio_on_device(samples.keys);
    DIO_TRY(
        DIO_LAUNCH(module, "sample", dio_blocks_for_threads(samples.count), DIO_THREADS, 0, &plan));
    DIO_TRY(dio_radix_sort(gpu, &samples, 0, plan.column_bits + dio_bits_below(T->row_count)));

    DIO_TRY(dio_buffer_new(&bounds, DIO_DEVICE, bound_count, sizeof(int64_t)));
    DIO_TRY(dio_buffer_new(&progress, DIO_DEVICE, plan.tile_count + 1, sizeof(uint64_t)));
    DIO_TRY(dio_matrix_allocate_entries(T, DIO_DEVICE, most_entries));
    plan.samples = dio_on_device(samples.keys);
    plan.bounds = dio_on_device(bounds);
    plan.progress = dio_on_device(progress);
    DIO_TRY(dio_device_fill(gpu, plan.progress, 0, progress->bytes));
    DIO_TRY(DIO_LAUNCH(module, "cut", dio_blocks_for_threads(bound_count), DIO_THREADS, 0, &plan));

    const dio_gpu_matrix target = dio_gpu_output(T);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    int64_t entry_count;
    DIO_TRY(DIO_LAUNCH(module, "sum", plan.tile_count, threads, threads * thread_bytes, &target,
                       &plan, &mailbox));
    DIO_TRY(dio_mailbox_read(gpu, mailbox, &entry_count, sizeof entry_count));
    dio_matrix_trim(T, entry_count);
cleanup:
    dio_buffer_release(table);
    dio_buffer_release(bounds);
    dio_buffer_release(progress);
    dio_sortable_release(&samples);
    return info;
}
