/* The GraphBLAS C API 2.1 (GrB_) and SuiteSparse:GraphBLAS's extensions to it (GxB_), as Dioid
 * implements them. Names, values and layouts are binary compatible with SuiteSparse 10.5.1.
 *
 * Outputs come first, and every function returns a GrB_Info. A call that fails changes no object,
 * and a constructor that fails sets its handle to null. Include this file alone: those under
 * GraphBLAS/ are its chapters. */
#ifndef GRAPHBLAS_H
#define GRAPHBLAS_H

/* Programs written for SuiteSparse rely on getting all of these from here. */
#include <complex.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GxB_VERSION(major, minor, sub) (((major)*1000ULL + (minor)) * 1000ULL + (sub))

#define GRB_VERSION 2
#define GRB_SUBVERSION 1
#define GxB_SPEC_MAJOR 2
#define GxB_SPEC_MINOR 1
#define GxB_SPEC_SUB 0
#define GxB_SPEC_VERSION GxB_VERSION(GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB)
#define GxB_SPEC_DATE "Dec 22, 2023"
#define GxB_SPEC_ABOUT "The GraphBLAS C API Specification, version 2.1.0\n"

/* The SuiteSparse release whose interface this is. Clients test these macros, and their build
 * scripts look for them in this very file. Dioid's own version is in dioid.h. */
#define GxB_SUITESPARSE_GRAPHBLAS
#define GxB_IMPLEMENTATION_NAME "SuiteSparse:GraphBLAS"
#define GxB_IMPLEMENTATION_DATE "Sept 12, 2026"
#define GxB_IMPLEMENTATION_MAJOR 10
#define GxB_IMPLEMENTATION_MINOR 5
#define GxB_IMPLEMENTATION_SUB 1
#define GxB_IMPLEMENTATION \
    GxB_VERSION(GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB)
#define GxB_IMPLEMENTATION_ABOUT DxB_ABOUT("10.5.1")
#define DxB_ABOUT(version)                                                              \
    "Dioid, a GraphBLAS library for CPUs and NVIDIA GPUs. It offers the interface of\n" \
    "SuiteSparse:GraphBLAS " version ", but is a separate implementation.\n"
#define GxB_IMPLEMENTATION_LICENSE "Dioid is licensed under the Apache License, Version 2.0.\n"

#ifdef __STDC_VERSION__
#define GxB_STDC_VERSION __STDC_VERSION__
#else
#define GxB_STDC_VERSION 199001L
#endif

/* Declares a family of typed functions: F(prefix, suffix, C type) for each built-in type. The
 * complex members of a GrB_ family are extensions, and so start with GxB_. */
#define DxB_FOR_EACH_TYPE(F, prefix) \
    F(prefix, _BOOL, bool);          \
    F(prefix, _INT8, int8_t);        \
    F(prefix, _INT16, int16_t);      \
    F(prefix, _INT32, int32_t);      \
    F(prefix, _INT64, int64_t);      \
    F(prefix, _UINT8, uint8_t);      \
    F(prefix, _UINT16, uint16_t);    \
    F(prefix, _UINT32, uint32_t);    \
    F(prefix, _UINT64, uint64_t);    \
    F(prefix, _FP32, float);         \
    F(prefix, _FP64, double);        \
    F(GxB, _FC32, GxB_FC32_t);       \
    F(GxB, _FC64, GxB_FC64_t)

#ifdef __cplusplus
extern "C" {
#endif

#include "GraphBLAS/basics.h"

#include "GraphBLAS/algebra.h"
#include "GraphBLAS/built_in.h"
#include "GraphBLAS/fields.h"
#include "GraphBLAS/objects.h"
#include "GraphBLAS/operations.h"

#include "GraphBLAS/exchange.h"
#include "GraphBLAS/iterator.h"

#include "GraphBLAS/arenas.h"
#include "GraphBLAS/legacy.h"

#ifdef __cplusplus
}
#endif

#undef DxB_FOR_EACH_TYPE

#if GxB_STDC_VERSION >= 201112L
#include "GraphBLAS/generic.h"
#endif

#endif
