/* What a client is told of the library's version, and the behaviour that goes with each. */
#include "core/version.h"

#ifdef DxB_INTERFACE_9
const dio_release dio_version = {
    .number = {9, 4, 5}, .date = "Feb 20, 2025", .about = DxB_ABOUT("9.4.5"), .jit_error = -1001};
#else
const dio_release dio_version = {
    .number = {GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB},
    .date = GxB_IMPLEMENTATION_DATE,
    .about = GxB_IMPLEMENTATION_ABOUT,
    .jit_error = GxB_JIT_ERROR,
    .restarts = true};
#endif
