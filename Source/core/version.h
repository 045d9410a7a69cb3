/* The release of SuiteSparse:GraphBLAS whose binary interface this library has.
 *
 * The files in api/gxb/versioned are compiled once for version 9 and once for 10. All other objects
 * are linked into both libraries, and learn the difference here. */
#ifndef DIO_CORE_VERSION_H
#define DIO_CORE_VERSION_H

#include "GraphBLAS.h"

typedef struct {
    int32_t number[3];
    const char *date, *about;
    GrB_Info jit_error; /* the value of GxB_JIT_ERROR */
    bool restarts;      /* GrB_init may follow GrB_finalize */
} dio_release;

extern const dio_release dio_version;

#endif
