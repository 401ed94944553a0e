/*
 * One line on standard error for each thing worth knowing. Never pass a key, a link, an order or
 * a player's text. Control characters are replaced, so a caller's text cannot forge a line.
 */
#ifndef TURNPOST_BASE_LOG_H
#define TURNPOST_BASE_LOG_H

#include "base/attributes.h"

void log_info(const char *format, ...) PRINTF_LIKE(1, 2);
void log_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* Starts each later line with the time, as a daemon's log should. Call it before any thread. */
void log_with_times(void);

#endif
