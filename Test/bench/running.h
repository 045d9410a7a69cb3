/* Running `dioid bench` in a test's scratch folder. */
#ifndef TEST_BENCH_RUNNING_H
#define TEST_BENCH_RUNNING_H

#include "support/scratch.h"

/* The exit status for these blank-separated arguments. What is printed goes to `out` and `err`. */
int bench(const char *arguments);
int occurrences(const char *file, const char *words);
void skip_without(const char *variable);

#endif
