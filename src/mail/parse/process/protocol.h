/*
 * What passes between incoming_read and the fork server. For each message a job goes over a socket.
 * The worker that takes it reads a line of JSON and then the message. It writes PARSER_READY, and
 * then its answer: a line of JSON, and the bytes of each file with a line end after them.
 */
#ifndef TURNPOST_MAIL_PARSE_PROCESS_PROTOCOL_H
#define TURNPOST_MAIL_PARSE_PROCESS_PROTOCOL_H

#include "mail/parse/incoming.h"

#define PARSER_SUBCOMMAND "mail-parse"
#define PARSER_READY "ready\n"
#define PARSER_MEGABYTES 1024

/* The fork server's exit status, which says what became of its last worker. */
enum {
	PARSER_STOPPED = 0,
	PARSER_BROKE = 3,
};

/* Two descriptors: a file to read and a pipe to write. */
struct parse_job {
	int request, answer;
};

void parse_job_send(int socket, struct parse_job parse_job);
/* Waits for one. Returns false once the socket has closed. */
MUST_CHECK bool parse_job_receive(int socket, struct parse_job *parse_job);
MUST_CHECK bool write_whole(int descriptor, const char *bytes, size_t size);

struct parse_request {
	struct raw_mail raw;
	struct incoming_settings settings;
	bool headers_only;
};

/* The line that goes before the message, with its line end. */
const char *request_write(struct arena *arena, const struct parse_request *request);
/* The request borrows the input, which ends in a NUL. */
MUST_CHECK bool request_read(struct arena *arena, const char *input, size_t size,
			     struct parse_request *request);

const char *answer_write(struct arena *arena, const struct incoming *incoming);
MUST_CHECK bool answer_send(struct arena *arena, int descriptor, const struct incoming *incoming);
/* The files borrow the output. */
MUST_CHECK bool answer_read(struct arena *arena, const char *output, size_t size,
			    struct incoming *incoming);

/* In hex. Carriage returns, and line ends at the very end, make no difference. */
const char *body_hash(struct arena *arena, const char *bytes, size_t size);

#endif
