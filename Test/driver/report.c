/* The description of the case in progress, printed if it fails, crashes or hangs. */
#include "driver/driver.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

enum { SECONDS_UNTIL_HUNG = 300 };

static char text[1 << 16];
static size_t length;
static const char *calling;
static int entries_shown;

static void say_list(const char *format, va_list arguments)
{
    length += vsnprintf(text + length, sizeof text - length, format, arguments);
    if (length >= sizeof text)
        length = sizeof text - 1;
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say_list(format, arguments);
    va_end(arguments);
}

void say_value(value x)
{
    if (x.type == ABSENT)
        say("nothing");
    else if (is_user(x.type))
        say("{%u %u %u}", x.user.a, x.user.b, x.user.c);
    else if (is_complex(x.type))
        say("%.9g%+.9gi", x.real, x.imaginary);
    else if (is_floating(x.type))
        say("%.*g", x.type == T_FP32 ? 9 : 17, x.real);
    else if (is_unsigned(x.type))
        say("%" PRIu64, (uint64_t)x.integer);
    else
        say("%" PRId64, x.integer);
    if (x.alternative)
        say(" (or another)");
}

void say_entries(dense A)
{
    const int64_t count = entry_count(A);
    if (count == 0 || count > entries_shown)
        return;
    say("\n     ");
    FOR_EACH_PLACE (A, i, j)
        if (at(A, i, j)->type != ABSENT) {
            say(" (%" PRId64 ",%" PRId64 ")=", A.rows.indices[i], A.columns.indices[j]);
            say_value(*at(A, i, j));
        }
}

void say_calling(const char *call)
{
    calling = call;
}

void print_report(void)
{
    if (length > 0)
        fprintf(stderr, "%s\n  last call: %.200s\n", text, calling);
    length = 0;
}

static void report_signal(int number)
{
    say("\n  %s", number == SIGALRM ? "HUNG" : "CRASHED");
    print_report();
    raise(number);
}

static void watch_for_crashes(void)
{
    const struct sigaction action = {.sa_handler = report_signal, .sa_flags = SA_RESETHAND};
    sigaction(SIGALRM, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_set_death_callback(print_report);
#else
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    sigaction(SIGFPE, &action, NULL);
#endif
    alarm(SECONDS_UNTIL_HUNG);
}

void begin_report(const char *name, bool verbose)
{
    length = 0;
    calling = "none";
    entries_shown = verbose ? 200 : 8;
    watch_for_crashes();
    say("DRIVER_CASE=%s", name);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("\n  FAILED: ");
    say_list(format, arguments);
    va_end(arguments);
    print_report();
    cr_assert_fail("a case failed, as described above");
    abort();
}
