#include "base/log.h"

#include <glib.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

#include "base/counters.h"

static bool with_times;

void log_with_times(void)
{
	with_times = true;
}

PRINTF_LIKE(2, 0) static void write_line(const char *level, const char *format, va_list args)
{
	char line[1024], opening[32] = "turnpost:";
	time_t now = time(NULL);
	struct tm parts;

	vsnprintf(line, sizeof line, format, args);
	for (char *at = line; *at; at++)
		if ((unsigned char)*at < ' ' || *at == '\x7f')
			*at = ' ';
	g_strchomp(line);
	if (with_times)
		strftime(opening, sizeof opening, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
	fprintf(stderr, "%s %s%s\n", opening, level, line);
}

void log_info(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	write_line("", format, args);
	va_end(args);
}

void log_error(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	write_line("error: ", format, args);
	va_end(args);
	counter_add(COUNTER_ERRORS);
}
