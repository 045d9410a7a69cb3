/* Any bytes, as a serialized matrix. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GrB_Matrix A = NULL;
    size_t name_size = 0;
    char type_name[GxB_MAX_NAME_LEN];
    if (GxB_Serialized_get_SIZE(data, &name_size, GrB_NAME, size) == GrB_SUCCESS)
        insist(name_size <= size, "the name lies within the blob");
    GxB_deserialize_type_name(type_name, data, size);
    judge(GrB_Matrix_deserialize(&A, NULL, data, size), &A);
    return 0;
}
