/* What every suite uses: fixtures, assertions on GrB_Info, and small matrices written as text. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include "dioid.h"

#include <criterion/criterion.h>

/* ---- Fixtures ---- */

void start_library(void);
void stop_library(void);

/* Declares a suite whose tests each run between GrB_init and GrB_finalize. */
#define LIBRARY_SUITE(name) TestSuite(name, .init = start_library, .fini = stop_library)

/* The same on a counting allocator, which aligns blocks to only 8 bytes. Stopping asserts that
 * every block was freed, so call it in the test itself: Criterion does not count a failure in a
 * fixture's clean-up. */
void start_counted_library(void);
void stop_counted_library(void);
void *counted_malloc(size_t size);
void counted_free(void *block);
/* Every allocation after the next `count` fails. */
void allow_allocations(int64_t count);
/* Ends that, and tells whether one did fail. */
bool allow_all_allocations(void);

/* Runs it on a stack of 64 KiB, beyond which it crashes. */
void run_on_small_stack(void (*work)(void));

/* Sends every later call to the GPU, or ends the test as skipped, with the reason. */
void use_gpu_or_skip(void);
void use_device(DxB_Device device);
int64_t counter(DxB_Counter which);

/* Turns the trace on, and returns where its latest line is kept. */
const char *capture_trace(void);

/* The path of a file in Test/data, valid until the next call. */
const char *data_path(const char *name);

/* ---- Results of calls ---- */

#define OK(call) RETURNS(GrB_SUCCESS, call)
#define RETURNS(want, call) check_info(__FILE__, __LINE__, #call, call, want, NULL)
/* The call returns `want`, and DxB_error then contains `words`. */
#define FAILS_SAYING(want, words, call) check_info(__FILE__, __LINE__, #call, call, want, words)

void check_info(const char *file, int line, const char *call, GrB_Info got, GrB_Info want,
                const char *words);

/* ---- Matrices as text: "1 . 2; . . 3.5" has two rows, and a dot where there is no entry ---- */

GrB_Matrix matrix_of(GrB_Type type, const char *text);
GrB_Vector vector_of(GrB_Type type, const char *text);

/* The size, the pattern and the values (cast to double) are exactly these. */
#define MATRIX_IS(A, text) check_matrix(__FILE__, __LINE__, A, text)
#define VECTOR_IS(v, text) check_vector(__FILE__, __LINE__, v, text)

void check_matrix(const char *file, int line, GrB_Matrix A, const char *text);
void check_vector(const char *file, int line, GrB_Vector v, const char *text);

/* ---- Single facts about an object ---- */

enum { NO_ENTRY = -999999 };

/* The entry cast to int64, or NO_ENTRY. */
int64_t matrix_at(GrB_Matrix A, GrB_Index i, GrB_Index j);
int64_t vector_at(GrB_Vector v, GrB_Index i);
int64_t matrix_count(GrB_Matrix A);
int64_t vector_count(GrB_Vector v);
int64_t matrix_sum(GrB_Matrix A);
int64_t vector_sum(GrB_Vector v);

/* Two integers are equal; a failure shows both. */
#define EQUAL(got, want) check_equal(__FILE__, __LINE__, #got, got, want)

void check_equal(const char *file, int line, const char *expression, int64_t got, int64_t want);

#endif
