/* Suites that write files. */
#ifndef TEST_SCRATCH_H
#define TEST_SCRATCH_H

#include "support/support.h"

/* Makes a new empty folder the working one; and removes it, with the files in it. */
void enter_scratch_folder(void);
void leave_scratch_folder(void);

void start_library_in_scratch_folder(void);
void stop_library_in_scratch_folder(void);

/* As LIBRARY_SUITE, with each test in a folder of its own. */
#define FILE_SUITE(name) \
    TestSuite(name, .init = start_library_in_scratch_folder, .fini = stop_library_in_scratch_folder)

/* Writes the file and returns its name. */
const char *file_with(const char *name, const char *text);
/* The first 64 kB of the file, valid until the next call. */
const char *text_of(const char *name);
/* How many files the working folder has. */
int file_count(void);

#endif
