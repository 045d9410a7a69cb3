/* The whole GPU back end of a build without CUDA. */
#include "matrix/backend.h"

GrB_Info dio_gpu_open(const dio_backend **backend, const char **description)
{
    *backend = NULL;
    *description = "this build of Dioid has no CUDA back end";
    return DIO_FAIL(GrB_NOT_IMPLEMENTED, "%s", *description);
}
