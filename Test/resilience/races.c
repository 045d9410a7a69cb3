/* The workers as a plain program, for a build with DIOID_SANITIZE=thread. Each call keeps to one
 * thread, because the sanitizer cannot see how OpenMP's threads wait for each other. */
#include "workers.h"

#include <stdlib.h>

int main(void)
{
    if (GrB_init(GrB_NONBLOCKING) != GrB_SUCCESS ||
        GrB_set(GrB_GLOBAL, 1, GxB_NTHREADS) != GrB_SUCCESS || make_shared_objects() != GrB_SUCCESS)
        return EXIT_FAILURE;
    const int agreeing = count_agreeing_workers();
    free_shared_objects();
    GrB_finalize();
    return agreeing == WORKERS ? EXIT_SUCCESS : EXIT_FAILURE;
}
