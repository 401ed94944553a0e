#include "figures.h"

#include <glib.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "rig.h"

#define MAX_FIGURES 300
/* Where the four times stand in /proc/PID/stat, counted from the end of the program's name. */
#define FIRST_TIME_FIELD 12

static struct figure {
	const char *name;
	double value;
} kept[MAX_FIGURES];
static size_t kept_count;

void figure(const char *name, double value)
{
	if (!isfinite(value) || kept_count == MAX_FIGURES)
		rig_fail("%s could not be measured", name);
	kept[kept_count++] = (struct figure){name, value};
	printf(value < 1000 ? "%s %.4g\n" : "%s %.0f\n", name, value);
	fflush(stdout);
}

static const struct figure *find(const char *name)
{
	for (size_t i = 0; i < kept_count; i++)
		if (text_equal(kept[i].name, name))
			return &kept[i];
	return NULL;
}

void figure_ratio(const char *name, const char *over, const char *under)
{
	const struct figure *top = find(over), *bottom = find(under);

	if (top && bottom)
		figure(name, top->value / bottom->value);
}

void figure_greater(const char *name, const char *one, const char *other)
{
	const struct figure *first = find(one), *second = find(other);

	if (first || second)
		figure(name, fmax(first ? first->value : 0, second ? second->value : 0));
}

double seconds_now(void)
{
	return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

double thread_cpu_seconds(void)
{
	struct timespec time;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void sleep_seconds(double seconds)
{
	if (seconds > 0)
		g_usleep((gulong)(seconds * G_USEC_PER_SEC));
}

static int compare(const void *one, const void *other)
{
	double first = *(const double *)one, second = *(const double *)other;

	return (first > second) - (first < second);
}

double samples_percentile(struct samples samples, double rank)
{
	if (!samples.count)
		return NAN;
	qsort(samples.items, samples.count, sizeof *samples.items, compare);
	return samples.items[(size_t)(rank * (double)(samples.count - 1))];
}

/* A process may end while we look, and then reads as empty. */
static const char *read_proc(struct arena *arena, const char *path)
{
	struct buffer text = {arena};

	return file_read(path, &text) ? buffer_text(&text) : "";
}

static double sum_over_family(pid_t parent, double (*measure)(struct arena *, const char *))
{
	struct arena *arena = arena_new();
	struct strings family = {0};
	double sum = 0;

	PUSH(arena, family, text_format(arena, "%d", parent));
	for (size_t next = 0; next < family.count; next++) {
		const char *pid = family.items[next];
		glob_t lists = {0};

		sum += measure(arena, pid);
		glob(text_format(arena, "/proc/%s/task/*/children", pid), 0, NULL, &lists);
		for (size_t i = 0; i < lists.gl_pathc; i++) {
			struct strings children =
				text_words(arena, read_proc(arena, lists.gl_pathv[i]));

			FOR_EACH (child, children)
				PUSH(arena, family, *child);
		}
		globfree(&lists);
	}
	arena_free(arena);
	return sum;
}

static double cpu_seconds(struct arena *arena, const char *pid)
{
	const char *rest = strrchr(read_proc(arena, text_format(arena, "/proc/%s/stat", pid)), ')');
	struct strings fields = text_words(arena, rest ? rest : "");
	double ticks = 0;

	for (size_t i = FIRST_TIME_FIELD; i < FIRST_TIME_FIELD + 4 && i < fields.count; i++)
		ticks += g_ascii_strtod(fields.items[i], NULL);
	return ticks / (double)sysconf(_SC_CLK_TCK);
}

static double pss_megabytes(struct arena *arena, const char *pid)
{
	const char *line = strstr(
		read_proc(arena, text_format(arena, "/proc/%s/smaps_rollup", pid)), "\nPss:");

	return line ? g_ascii_strtod(line + strlen("\nPss:"), NULL) / 1024 : 0;
}

double family_cpu_seconds(pid_t parent)
{
	return sum_over_family(parent, cpu_seconds);
}

double family_pss_megabytes(pid_t parent)
{
	return sum_over_family(parent, pss_megabytes);
}
