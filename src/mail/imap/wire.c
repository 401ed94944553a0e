#include "mail/imap/wire.h"

#include <glib.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "mail/net/connection.h"
#include "mail/net/stop.h"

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
	char *trouble, *selection;
	bool login_was_refused, knows_abilities;
	struct imap_abilities abilities;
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
	g_free(imap->selection);
	g_free(imap);
}

bool imap_fail(struct imap *imap, const char *trouble)
{
	g_free(imap->trouble);
	imap->trouble = g_strdup(trouble);
	connection_free(imap->connection);
	imap->connection = NULL;
	imap->login_was_refused = imap->knows_abilities = false;
	imap_note_selection(imap, NULL);
	return false;
}

const char *imap_trouble(const struct imap *imap)
{
	return imap->trouble;
}

bool imap_login_was_refused(const struct imap *imap)
{
	return imap->login_was_refused;
}

const char *imap_selection(const struct imap *imap)
{
	return imap->selection;
}

void imap_note_selection(struct imap *imap, const char *command)
{
	g_free(imap->selection);
	imap->selection = g_strdup(command);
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

	CURLcode result = connection_perform(imap->connection);

	if (result != CURLE_OK) {
		imap_fail(imap, connection_trouble(arena, imap->connection));
		imap->login_was_refused = result == CURLE_LOGIN_DENIED;
		return false;
	}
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
	buffer_reserve(literal, MIN(size, imap->allowance));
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
	const char *verb =
		text_trim(arena, text_slice(arena, command, strcspn(command, "0123456789(\"*")));

	return g_ascii_strncasecmp(verdict, "OK", 2) == 0 ||
	       imap_fail(imap, text_format(arena, "the server refused %s (%s)", verb,
					   connection_censor(arena, imap->connection, verdict)));
}

const char *imap_quote(struct arena *arena, const char *text)
{
	struct buffer quoted = {arena};

	for (; *text; text++)
		buffer_format(&quoted, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
	return text_format(arena, "\"%s\"", buffer_text(&quoted));
}

bool imap_abilities(struct imap *imap, struct arena *arena, struct imap_abilities *abilities)
{
	struct imap_lines lines = {0};

	if (!imap->knows_abilities && !imap_ask(imap, arena, "CAPABILITY", &lines))
		return false;
	FOR_EACH (line, lines) {
		struct strings words = text_words(arena, text_lower(arena, line->text));

		if (words.count > 1 && text_equal(words.items[1], "capability"))
			imap->abilities = (struct imap_abilities){
				.can_move = strings_contain(words, "move"),
				.can_expunge_by_uid = strings_contain(words, "uidplus"),
				.has_namespaces = strings_contain(words, "namespace"),
				.is_gmail = strings_contain(words, "x-gm-ext-1"),
			};
	}
	imap->knows_abilities = true;
	*abilities = imap->abilities;
	return true;
}
