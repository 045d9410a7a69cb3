/* Running `dioid bench` in a test's scratch folder. */
#include "running.h"

#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int bench(const char *arguments)
{
    static char line[1000];
    char *words[40];
    int count = 0;
    snprintf(line, sizeof line, "bench --repeats 1 %s", arguments);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    words[count] = NULL;
    cr_assert(freopen("out", "w", stdout) && freopen("err", "w", stderr));
    const int status = bench_main(count, words);
    fflush(NULL);
    return status;
}

int occurrences(const char *file, const char *words)
{
    int count = 0;
    for (const char *next = strstr(text_of(file), words); next; next = strstr(next + 1, words))
        count++;
    return count;
}

void skip_without(const char *variable)
{
    if (!getenv(variable))
        cr_skip_test("%s is not set", variable);
}
