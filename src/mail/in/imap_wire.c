#include "mail/in/imap_wire.h"

#include <glib.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "mail/connection.h"
#include "mail/stop.h"

/* A line that has gone dead looks like this, and no deadline can fire until we notice. */
#define SILENCE_SECONDS 60
/* Above the largest message that can be configured. */
#define MAX_ANSWER_BYTES ((size_t)256 * 1024 * 1024)

struct imap {
	const struct account *account;
	int stop;
	struct connection *connection; /* NULL until connected */
	CURL *curl;
	curl_socket_t socket;
	unsigned commands;
	char *trouble;
	char received[65536];
	size_t start, end; /* of what is not yet read */
	size_t allowance;  /* how much longer this answer may be */
};

struct imap *imap_new(const struct account *account, int stop)
{
	struct imap *imap = g_new0(struct imap, 1);

	imap->account = account;
	imap->stop = stop;
	return imap;
}

void imap_free(struct imap *imap)
{
	connection_free(imap->connection);
	g_free(imap->trouble);
	g_free(imap);
}

bool imap_fail(struct imap *imap, const char *trouble)
{
	g_free(imap->trouble);
	imap->trouble = g_strdup(trouble);
	connection_free(imap->connection);
	imap->connection = NULL;
	return false;
}

const char *imap_trouble(const struct imap *imap)
{
	return imap->trouble;
}

bool imap_is_connected(const struct imap *imap)
{
	return imap->connection != NULL;
}

static bool sign_in(struct imap *imap, struct arena *arena)
{
	if (!imap->account->user)
		return imap_fail(imap, "there is no login; set [imap] password or token_command");
	imap->connection = connection_new(imap->account, imap->stop);
	imap->curl = connection_prepare(imap->connection, imap->account->server, NULL, NULL);
	imap->start = imap->end = 0;
	curl_easy_setopt(imap->curl, CURLOPT_CONNECT_ONLY, 1L);
	if (connection_perform(imap->connection) != CURLE_OK)
		return imap_fail(imap, connection_trouble(arena, imap->connection));
	curl_easy_getinfo(imap->curl, CURLINFO_ACTIVESOCKET, &imap->socket);
	return true;
}

/* Waits if the result asks for that. Returns whether the transfer may go on. */
static bool may_go_on(struct imap *imap, CURLcode result, short events)
{
	if (result != CURLE_AGAIN)
		return result == CURLE_OK || imap_fail(imap, "the connection was lost");
	return descriptor_wait(imap->socket, events, SILENCE_SECONDS, imap->stop) ||
	       descriptor_wait(imap->socket, events, connection_grace(imap->connection), -1) ||
	       imap_fail(imap, "the server did not answer in time");
}

static bool send_all(struct imap *imap, const char *text)
{
	for (size_t sent = 0; *text; text += sent) {
		sent = 0;
		if (!may_go_on(imap, curl_easy_send(imap->curl, text, strlen(text), &sent),
			       POLLOUT))
			return false;
	}
	return true;
}

/* Makes sure that there is something to read. */
static bool fill(struct imap *imap)
{
	while (imap->start == imap->end) {
		imap->start = imap->end = 0;

		CURLcode result = curl_easy_recv(imap->curl, imap->received, sizeof imap->received,
						 &imap->end);

		if (!may_go_on(imap, result == CURLE_OK && !imap->end ? CURLE_GOT_NOTHING : result,
			       POLLIN))
			return false;
	}
	return true;
}

static bool take(struct imap *imap, size_t size, struct buffer *into)
{
	if (size > imap->allowance)
		return imap_fail(imap, "the server's answer is too long");
	buffer_add_bytes(into, imap->received + imap->start, size);
	imap->start += size;
	imap->allowance -= size;
	return true;
}

static bool read_to_line_end(struct imap *imap, struct buffer *text)
{
	for (const char *end = NULL; !end;) {
		if (!fill(imap))
			return false;

		const char *start = imap->received + imap->start;
		size_t size = imap->end - imap->start;

		end = memchr(start, '\n', size);
		if (!take(imap, end ? (size_t)(end - start) + 1 : size, text))
			return false;
	}
	return true;
}

static bool read_literal(struct imap *imap, size_t size, struct buffer *literal)
{
	while (literal->length < size)
		if (!fill(imap) ||
		    !take(imap, MIN(size - literal->length, imap->end - imap->start), literal))
			return false;
	return true;
}

/* A line that ends in {SIZE} goes on after that many bytes. */
static bool announces_literal(const char *text, size_t *size)
{
	const char *brace = strrchr(text, '{');
	char *end = NULL;

	if (!brace || !g_ascii_isdigit(brace[1]))
		return false;
	*size = strtoull(brace + 1, &end, 10);
	return text_equal(end, "}\r\n");
}

static bool read_line(struct imap *imap, struct arena *arena, struct imap_line *line)
{
	struct buffer text = {arena};
	size_t size;

	*line = (struct imap_line){0};
	while (read_to_line_end(imap, &text)) {
		struct buffer literal = {arena};

		if (!announces_literal(buffer_text(&text), &size)) {
			line->text = text_clean(arena, text.bytes, text.length);
			return true;
		}
		if (!read_literal(imap, size, &literal))
			break;
		line->literal = buffer_text(&literal);
		line->literal_size = size;
	}
	return false;
}

bool imap_ask(struct imap *imap, struct arena *arena, const char *command, struct imap_lines *lines)
{
	const char *tag = text_format(arena, "t%u ", ++imap->commands);
	struct imap_line line;

	*lines = (struct imap_lines){0};
	imap->allowance = MAX_ANSWER_BYTES;
	if ((!imap->connection && !sign_in(imap, arena)) ||
	    !send_all(imap, text_format(arena, "%s%s\r\n", tag, command)))
		return false;
	for (;;) {
		if (!read_line(imap, arena, &line))
			return false;
		if (text_starts(line.text, tag))
			break;
		PUSH(arena, *lines, line);
	}

	const char *verdict = line.text + strlen(tag);

	return g_ascii_strncasecmp(verdict, "OK", 2) == 0 ||
	       imap_fail(imap, text_format(arena, "the server refused %.*s (%s)",
					   (int)strcspn(command, "0123456789(\"") - 1, command,
					   connection_censor(arena, imap->connection, verdict)));
}
