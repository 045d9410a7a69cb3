/* What the libFuzzer targets share. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include "dioid.h"

int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts, which the fuzzer reports, unless the claim holds. */
void insist(bool holds, const char *claim);

/* Judges a call that was to make *A, and frees that: a refusal gives a cause and no matrix, and a
 * matrix that was accepted is sound. */
void judge(GrB_Info info, GrB_Matrix *A);

#endif
