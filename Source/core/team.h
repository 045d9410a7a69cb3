/* Running a function on a team of OpenMP threads, also in a process that was forked.
 *
 * libgomp keeps a pool of threads for each thread that has started a team. A fork copies its record
 * of the pool, but not the threads, so the child's first team waits for them for ever. Any library
 * of the parent may have made that pool, and nothing tells whether one did. Only the thread that
 * forked is affected, which is the child's main thread. */
#ifndef DIO_CORE_TEAM_H
#define DIO_CORE_TEAM_H

#include <stdbool.h>

/* Finds out whether this process was forked before the library was initialised. */
void dio_team_start(void);
/* Ends the thread that dio_team_run may have started. */
void dio_team_stop(void);

/* Whether a parallel region of more than one thread might hang on the calling thread. */
bool dio_team_may_hang(void);

/* Calls body(argument) on up to `threads` threads at once, and at least one. It never hangs. */
void dio_team_run(int threads, void (*body)(void *argument), void *argument);

/* A team ends only when all its threads have had a core. If other programs hold the cores, that
 * takes a time slice, which is longer than brief work takes alone. So teams keep an account of the
 * time that they save on brief work. When it is overdrawn they *rest*, and such work is done by
 * the calling thread. */
void dio_team_credit(double saved_seconds);
bool dio_team_rests(void);

#endif
