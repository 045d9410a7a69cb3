/* Where the calling thread cannot start a team, a *deputy* thread starts it instead. */
#include "core/team.h"

#include "core/options.h"
#include "core/trace.h"

#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct {
    int threads;
    void (*body)(void *argument); /* null tells the deputy to end */
    void *argument;
} team_job;

static pid_t loading_process;
static bool forked_before_start;

/* Only the main thread has a deputy, so these need no lock. */
static struct {
    bool exists;
    pthread_t thread;
    sem_t begun, finished;
    team_job job;
} deputy;

__attribute__((constructor)) static void note_loading_process(void)
{
    loading_process = getpid();
}

/* Linux marks a process from its fork until its exec, in the ninth field of this file. That shows a
 * fork from before the library was loaded. */
static bool is_marked_as_forked(void)
{
    enum { PF_FORKNOEXEC = 0x40 };
    char line[256] = "";
    unsigned flags = 0;
    FILE *file = fopen("/proc/self/stat", "re");
    if (!file)
        return false;
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);
    const char *after_name = strrchr(line, ')');
    return after_name && sscanf(after_name, ") %*c %*d %*d %*d %*d %*d %u", &flags) == 1 &&
           flags & PF_FORKNOEXEC;
}

void dio_team_start(void)
{
    forked_before_start = getpid() != loading_process || is_marked_as_forked();
}

bool dio_team_may_hang(void)
{
    return forked_before_start && syscall(SYS_gettid) == getpid();
}

static void run_here(team_job job)
{
#pragma omp parallel num_threads(job.threads)
    job.body(job.argument);
}

static void wait_for(sem_t *event)
{
    while (sem_wait(event) != 0) /* a signal interrupted it */
        continue;
}

static void *serve(void *unused)
{
    for (wait_for(&deputy.begun); deputy.job.body; wait_for(&deputy.begun)) {
        run_here(deputy.job);
        sem_post(&deputy.finished);
    }
    return unused;
}

static bool has_deputy(void)
{
    if (!deputy.exists) {
        sem_init(&deputy.begun, 0, 0);
        sem_init(&deputy.finished, 0, 0);
        deputy.exists = pthread_create(&deputy.thread, NULL, serve, NULL) == 0;
    }
    return deputy.exists;
}

void dio_team_run(int threads, void (*body)(void *argument), void *argument)
{
    if (threads == 1 || !dio_team_may_hang()) {
        run_here((team_job){threads, body, argument});
    } else if (has_deputy()) {
        deputy.job = (team_job){threads, body, argument};
        sem_post(&deputy.begun);
        wait_for(&deputy.finished);
    } else {
        run_here((team_job){1, body, argument});
    }
}

/* A rest is a multiple of the debt. The multiple doubles with each rest, until the credit is full
 * again. So a rare stall on an idle machine costs little, and so does trying a busy one again. */
enum { LEAST_MULTIPLE = 4, MOST_MULTIPLE = 32 };
/* A rest costs a machine of many cores most of its speed, so no single stall can begin one. */
static const double most_credit = 0.01, most_charge = 0.008;
/* Threads that race on these may lose an update, which only moves a rest. */
static _Atomic double balance = 0.01, multiple = LEAST_MULTIPLE, rest_end;

void dio_team_credit(double saved_seconds)
{
    if (dio_busy_background_threads > 0) /* Starting CUDA stalls page faults, and soon ends. */
        return;
    const double sum = balance + fmax(saved_seconds, -most_charge);
    balance = fmax(0, fmin(sum, most_credit));
    if (sum >= most_credit)
        multiple = LEAST_MULTIPLE;
    if (sum < 0) {
        rest_end = dio_now() - sum * multiple;
        multiple = fmin(2 * multiple, MOST_MULTIPLE);
    }
}

bool dio_team_rests(void)
{
    return dio_now() < rest_end;
}

void dio_team_stop(void)
{
    /* A later fork has left the deputy behind. */
    if (deputy.exists && !dio_options.forked) {
        deputy.job.body = NULL;
        sem_post(&deputy.begun);
        pthread_join(deputy.thread, NULL);
    }
    deputy.exists = false;
}
