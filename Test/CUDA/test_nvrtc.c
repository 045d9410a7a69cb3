/* NVRTC is found where package managers put it, and is given only the options that it knows. */
#include "runtime/compiler.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static void assert_old_one_compiles(const char *prefix)
{
    char name[DIO_COMPILER_NAME_CAPACITY];
    dio_image image = {0};
    const _Atomic bool called_off = false;
    setenv("CUDA_HOME", prefix, true);
    EQUAL(dio_nvrtc_open(name, 120), GrB_NOT_IMPLEMENTED);
    OK(dio_nvrtc_open(name, 90));
    cr_assert(strstr(name, "NVRTC 12.1 "), "%s", name);
    OK(dio_nvrtc_compile(&image, "", NULL));
    cr_assert_str_eq(image.bytes, "old code");
    free(image.bytes);
    OK(dio_nvrtc_compile(&image, "", &called_off));
    free(image.bytes);
}

Test(nvrtc, an_older_one_from_conda_compiles)
{
    assert_old_one_compiles(OLD_NVRTC_ENVIRONMENT
                            "/lib/python3.12/site-packages/nvidia/cuda_nvrtc");
}

Test(nvrtc, an_older_one_from_pip_compiles)
{
    assert_old_one_compiles(OLD_NVRTC_ENVIRONMENT);
}
