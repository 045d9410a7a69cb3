// Reverses the columns of a compressed matrix.
extern "C" __global__ void mirror(Matrix T, Matrix A)
{
    const int64_t slot = dio_thread();
    if (slot >= A.entry_count)
        return;
    const int64_t k = A.row_at(slot), mirrored = A.offset(k) + A.offset(k + 1) - 1 - slot;
    T.indices[mirrored] = (Matrix::Index)(A.column_count - 1 - A.indices[slot]);
    T.set_value(mirrored, A.value(slot));
}
