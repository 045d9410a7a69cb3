/* As much of Criterion's interface as the suites use. Criterion itself runs each test in a process
 * of its own, which could not speak to the other ranks. */
#ifndef TEST_SPREAD_CRITERION_H
#define TEST_SPREAD_CRITERION_H

#include <stdio.h>

void register_test(const char *name, void (*run)(void));
/* Prints the message, and ends all ranks. */
_Noreturn void fail_test(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* On all ranks, or on none. */
_Noreturn void cr_skip_test(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define Test(suite, name)                                               \
    static void suite##_##name(void);                                   \
    __attribute__((constructor)) static void add_##suite##_##name(void) \
    {                                                                   \
        register_test(#suite "/" #name, suite##_##name);                \
    }                                                                   \
    static void suite##_##name(void)

#define cr_assert_fail(...) fail_test(__FILE__, __LINE__, __VA_ARGS__)
#define cr_assert(condition, ...) ((condition) ? (void)0 : cr_assert_fail("not so. " __VA_ARGS__))

#endif
