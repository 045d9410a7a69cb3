/* Stands for NVRTC 12.1, which refuses the options of later versions and cannot be interrupted. */
#include <string.h>

enum { INVALID_OPTION = 5 };

static const char code[] = "old code";

int nvrtcVersion(int *major, int *minor)
{
    *major = 12;
    *minor = 1;
    return 0;
}

int nvrtcGetNumSupportedArchs(int *count)
{
    *count = 1;
    return 0;
}

int nvrtcGetSupportedArchs(int *architectures)
{
    architectures[0] = 90;
    return 0;
}

int nvrtcCompileProgram(void *program, int count, const char *const *options)
{
    (void)program;
    for (int k = 0; k < count; k++) {
        if (strstr(options[k], "minimal") || strstr(options[k], "split-compile"))
            return INVALID_OPTION;
    }
    return 0;
}

int nvrtcGetCUBINSize(void *program, size_t *size)
{
    (void)program;
    *size = sizeof code;
    return 0;
}

int nvrtcGetCUBIN(void *program, char *bytes)
{
    (void)program;
    memcpy(bytes, code, sizeof code);
    return 0;
}

const char *nvrtcGetErrorString(int result)
{
    return result ? "an invalid option" : "no error";
}

#define DO_NOTHING(name) \
    int name(void)       \
    {                    \
        return 0;        \
    }
DO_NOTHING(nvrtcCreateProgram)
DO_NOTHING(nvrtcDestroyProgram)
DO_NOTHING(nvrtcGetProgramLogSize)
DO_NOTHING(nvrtcGetProgramLog)
