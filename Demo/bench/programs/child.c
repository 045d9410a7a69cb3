/* Starting the client, and reading its lines until it ends or its time is up. */
#include "bench/programs/programs.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <omp.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool take_text(char text[TEXT_SIZE], const char *line, const char *start)
{
    const size_t length = strlen(start);
    if (strncmp(line, start, length) != 0)
        return false;
    snprintf(text, TEXT_SIZE, "%.*s", TEXT_SIZE - 1, line + length);
    return true;
}

static void take_line(child_report *report, const char *line)
{
    run_report run = {0};
    activity *c = &run.counts;
    program_answer given = {0};

    if (sscanf(line, RUN_LINE, &run.ms, &c->cpu_calls, &c->gpu_calls, &c->launches, &c->waits,
               &c->bus_bytes, &run.compiled) > 0) {
        if (report->runs++ == 0)
            report->first = report->best = run;
        if (run.ms < report->best.ms)
            report->best = run;
    } else if (sscanf(line, ANSWER_LINE, &given.entries, &given.checksum, &given.modularity) == 3) {
        if (report->answer_count < 2)
            report->answers[report->answer_count++] = given;
    } else if (sscanf(line, BUILD_LINE, &report->build_ms) != 1 &&
               !take_text(report->failure, line, FAILURE_LINE) &&
               !take_text(report->library, line, LIBRARY_LINE) &&
               !take_text(report->gpu, line, GPU_LINE) &&
               !take_text(report->lagraph, line, LAGRAPH_LINE)) {
        fprintf(stderr, "%s\n", line); /* a library's own words */
    }
}

/* False if the deadline came before the end. Lines are cut to a length that fits. */
static bool read_lines(child_report *report, int output, double deadline)
{
    char line[2 * TEXT_SIZE], block[TEXT_SIZE];
    size_t length = 0;
    for (double left; (left = deadline - omp_get_wtime()) > 0;) {
        if (poll(&(struct pollfd){output, POLLIN, 0}, 1, (int)ceil(1e3 * fmin(left, 1))) <= 0)
            continue;
        const ssize_t count = read(output, block, sizeof block);
        if (count <= 0)
            return true;
        for (ssize_t k = 0; k < count; k++)
            if (block[k] == '\n') {
                line[length] = '\0';
                take_line(report, line);
                length = 0;
            } else if (length < sizeof line - 1) {
                line[length++] = block[k];
            }
    }
    return false;
}

static bool is_replaced(const char *variable, const launch *command)
{
    for (char *const *own = command->variables; *own; own++)
        if (strncmp(variable, *own, strcspn(*own, "=") + 1) == 0)
            return true;
    return false;
}

/* Returns 0 or an error number. */
static int spawn(pid_t *child, const launch *command, int output)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **variables = (char **)calloc(count * sizeof(char *) + sizeof command->variables, 1);
    if (!variables)
        return ENOMEM;
    char **next = variables;
    for (char *const *own = command->variables; *own; own++)
        *next++ = *own;
    for (char **inherited = environ; *inherited; inherited++)
        if (!is_replaced(*inherited, command))
            *next++ = *inherited;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    const int error =
        posix_spawn(child, command->arguments[0], &actions, NULL, command->arguments, variables);
    posix_spawn_file_actions_destroy(&actions);
    free((void *)variables);
    return error;
}

/* As a shell needs it. */
static void print_words(char *const *words)
{
    for (; *words; words++) {
        fputs(" '", stderr);
        for (const char *c = *words; *c; c++)
            fprintf(stderr, *c == '\'' ? "'\\%c'" : "%c", *c);
        fputc('\'', stderr);
    }
}

void run_child(child_report *report, const launch *command)
{
    *report = (child_report){0};
    if (command->announce) {
        fputs("env", stderr);
        print_words(command->variables);
        print_words(command->arguments);
        fputc('\n', stderr);
    }
    int ends[2], status = 0;
    if (pipe2(ends, O_CLOEXEC) != 0) {
        snprintf(report->failure, TEXT_SIZE, "%s", strerror(errno));
        return;
    }
    pid_t child = 0;
    const int error = spawn(&child, command, ends[1]);
    close(ends[1]);
    if (!error) {
        report->timed_out = !read_lines(report, ends[0], omp_get_wtime() + command->time_limit);
        if (report->timed_out)
            kill(child, SIGKILL);
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    close(ends[0]);

    if (error)
        snprintf(report->failure, TEXT_SIZE, "%s: %s", command->arguments[0], strerror(error));
    else if (WIFSIGNALED(status) && !report->timed_out)
        snprintf(report->failure, TEXT_SIZE, "%s", strsignal(WTERMSIG(status)));
    else if (WIFEXITED(status) && WEXITSTATUS(status) != 0 && !*report->failure)
        snprintf(report->failure, TEXT_SIZE, "exit status %d", WEXITSTATUS(status));
}
