// Reverses the columns of a compressed matrix.
extern "C" __global__ void mirror(Source T, Source A)
{
    const int64_t slot = dio_thread();
    if (slot >= A.entry_count)
        return;
    const int64_t k = A.row_at(slot), mirrored = A.offset(k) + A.offset(k + 1) - 1 - slot;
    T.set_index(mirrored, A.column_count - 1 - A.index(slot));
    T.set_value(mirrored, A.value(slot));
}
