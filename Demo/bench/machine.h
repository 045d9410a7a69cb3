/* What the benchmark finds on the machine, and its scratch folders there. */
#ifndef DEMO_BENCH_MACHINE_H
#define DEMO_BENCH_MACHINE_H

#include "bench/client/protocol.h"

#include <limits.h>

void name_cpu(char name[TEXT_SIZE]);

/* False if the path is too long. */
bool join_path(char path[PATH_MAX], const char *folder, const char *name);
/* A file of lib/dioid, beside this program's folder. */
void module_path(char path[PATH_MAX], const char *name);

/* Loads a library that exports the very names that Dioid does. It is bound to its own dependencies
 * before the program's. */
void *open_isolated(const char *path);
const char *loader_failure(void);
/* The real path of the library named, or else of one that is installed. Returns null, or why there
 * is none. */
const char *find_suitesparse(char path[PATH_MAX], const char *named);

/* These set errno when they fail. */
bool make_scratch_folder(char folder[PATH_MAX]);
/* Makes `link`, which is folder/name, lead to the target. */
bool link_as(char link[PATH_MAX], const char *folder, const char *name, const char *target);
/* With all that is in it, but nothing that its links lead to. */
void remove_folder(const char *folder);

#endif
