/* The stand-in notices the mistakes that it is there to find. */
#include "device.h"

#include "core/memory.h"
#include "runtime/driver.h"

#include <criterion/redirect.h>
#include <signal.h>
#include <stdio.h>

STAND_IN_SUITE(stand_in);

enum { WORD_COUNT = 64 };

static int words[WORD_COUNT];

/* Runs a block of 64 threads that has the pointer `words` and the number `t`. */
static GrB_Info run(const char *body, size_t argument_size)
{
    char source[1024];
    dio_image image = {0};
    void *module = NULL, *kernel = NULL, *block = NULL;
    snprintf(source, sizeof source,
             "extern \"C\" __global__ void trial(int *words) { int t = threadIdx.x; %s }\n", body);
    dio_device_lock();
    OK(dio_driver->compile(&image, source, NULL));
    OK(dio_driver->load(the_gpu(), &module, &image));
    OK(dio_driver->find_kernel(the_gpu(), &kernel, module, "trial"));
    OK(dio_device->allocate(dio_device, &block, sizeof words));

    const dio_launch launch = {1,    WORD_COUNT, 0, 1, (const void *[]){&block}, &argument_size,
                               false};
    const GrB_Info info = dio_driver->launch(the_gpu(), kernel, &launch);
    OK(dio_driver->download(the_gpu(), words, block, sizeof words));
    dio_device->release(dio_device, block, sizeof words);
    dio_driver->unload(the_gpu(), module);
    dio_device_unlock();
    free(image.bytes);
    return info;
}

Test(stand_in, lanes_and_warps_meet)
{
    OK(run("__shared__ int seen[64];"
           "seen[t] = __popc(__match_any_sync(~0u, t % 4)) + __shfl_xor_sync(~0u, t, 1);"
           "const int odd = __syncthreads_count(t % 2);"
           "words[t] = 1000 * odd + seen[63 - t];",
           sizeof(int *)));
    for (int t = 0; t < WORD_COUNT; t++)
        EQUAL(words[t], 32000 + 8 + ((63 - t) ^ 1));
}

Test(stand_in, a_deadlock_names_its_kernel)
{
    FAILS_SAYING(GrB_PANIC, "deadlock in trial",
                 run("if (t) __syncwarp(); else __syncthreads();", sizeof(int *)));
}

Test(stand_in, an_argument_of_the_wrong_size_is_refused)
{
    FAILS_SAYING(GrB_PANIC, "argument 1 of trial", run("", sizeof(int)));
}

Test(stand_in, a_store_past_the_end_stops_the_program, .signal = SIGABRT)
{
    cr_redirect_stderr();
    run("words[t + 1] = t;", sizeof(int *));
}

Test(stand_in, a_misaligned_vector_stops_the_program, .signal = SIGABRT)
{
    cr_redirect_stderr();
    run("words[0] = ((uint4 *)(words + 1))->x;", sizeof(int *));
}
