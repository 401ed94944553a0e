/* Measuring, and printing what was measured. */
#ifndef TURNPOST_TESTS_BENCH_FIGURES_H
#define TURNPOST_TESTS_BENCH_FIGURES_H

#include <stddef.h>
#include <sys/types.h>

/* Prints a "name value" line, and keeps the value for ratios. The name is not copied. */
void figure(const char *name, double value);
/* Prints one kept figure divided by another, if this run has both. */
void figure_ratio(const char *name, const char *over, const char *under);
/* Prints the greater of two kept figures, if this run has either. */
void figure_greater(const char *name, const char *one, const char *other);

/* By a clock that only goes forward. */
double seconds_now(void);
double thread_cpu_seconds(void);
void sleep_seconds(double seconds);

struct samples {
	double *items;
	size_t count;
};

/* Sorts the samples. `rank` is from 0 to 1. */
double samples_percentile(struct samples samples, double rank);

/* These sum over a process and all its descendants; the time counts those that have ended too. */
double family_cpu_seconds(pid_t parent);
double family_pss_megabytes(pid_t parent);

#endif
