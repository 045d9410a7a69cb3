// Makes every sum of a push's workspace neutral. `pattern` is that value, repeated.
extern "C" __global__ void neutralise(uint64_t *words, int64_t count, uint64_t pattern)
{
    for (int64_t k = dio_thread(); k < count; k += dio_thread_count())
        words[k] = pattern;
}
