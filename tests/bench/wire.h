/*
 * HTTP, LMTP and SMTP over loopback, as barely as will do: the driver shares its processors with
 * what it measures. Any trouble fails the run.
 */
#ifndef TURNPOST_TESTS_BENCH_WIRE_H
#define TURNPOST_TESTS_BENCH_WIRE_H

#include <stdio.h>

#include "base/text.h"

/* The longest that anything may keep the driver waiting. */
#define PATIENCE_SECONDS 120

struct wire {
	FILE *in;
	char *line;
	size_t capacity;
};

/* A port for a server to listen on. It stays bound, so that no connection is given it first. */
int reserve_port(void);

struct wire wire_connect(int port);
struct wire wire_of_socket(int socket);
void wire_close(struct wire *wire);

void wire_send(const struct wire *wire, const char *text);
/* The next line with its line end, good until the next call; NULL at the end. */
const char *wire_line(struct wire *wire);
/* Reads a whole LMTP reply, which must have this code. */
void wire_expect(struct wire *wire, const char *code);

/* POSTs the body or, if that is NULL, GETs. Returns the body of the answer, which must be a 200. */
const char *http_exchange(struct arena *arena, struct wire *wire, const char *path,
			  const char *header_lines, const char *body);
/* The same for the API. */
const char *http_call(struct arena *arena, struct wire *wire, const char *path, const char *token,
		      const char *body);

#endif
