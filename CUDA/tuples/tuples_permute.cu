// Puts in order what could not travel with the keys of a sort.
extern "C" __global__ void number(int64_t *positions, int64_t count)
{
    if (dio_thread() < count)
        positions[dio_thread()] = dio_thread();
}

// An item is `width` words.
extern "C" __global__ void permute(unsigned *target, const unsigned *source,
                                   const int64_t *positions, int64_t count, int width)
{
    if (dio_thread() >= count)
        return;
    const int64_t from = positions[dio_thread()] * width, to = dio_thread() * width;
#pragma unroll 1
    for (int word = 0; word < width; word++)
        target[to + word] = source[from + word];
}
