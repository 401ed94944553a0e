#include "wire.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "rig.h"
#include "web/server.h"

int reserve_port(void)
{
	struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
	int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), on = 1;

	if (holder < 0 || setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
	    bind(holder, (struct sockaddr *)&address, sizeof address) != 0)
		rig_fail("cannot find a free port: %m");
	return server_port(holder);
}

struct wire wire_of_socket(int socket)
{
	int on = 1;
	FILE *in = fdopen(socket, "r");

	if (!in || setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0)
		rig_fail("cannot use a socket: %m");
	return (struct wire){in};
}

struct wire wire_connect(int port)
{
	struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
	struct timeval patience = {PATIENCE_SECONDS};
	int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

	if (client < 0 || connect(client, (struct sockaddr *)&address, sizeof address) != 0 ||
	    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0)
		rig_fail("cannot connect to port %d: %m", port);
	return wire_of_socket(client);
}

void wire_close(struct wire *wire)
{
	fclose(wire->in);
	free(wire->line);
}

/* A failure shows at the next read. */
void wire_send(const struct wire *wire, const char *text)
{
	send(fileno(wire->in), text, strlen(text), MSG_NOSIGNAL);
}

const char *wire_line(struct wire *wire)
{
	return getline(&wire->line, &wire->capacity, wire->in) > 0 ? wire->line : NULL;
}

static const char *owed_line(struct wire *wire)
{
	if (!wire_line(wire))
		rig_fail("the daemon does not answer");
	return wire->line;
}

void wire_expect(struct wire *wire, const char *code)
{
	do {
		if (!text_starts(owed_line(wire), code))
			rig_fail("LMTP said %s", wire->line);
	} while (wire->line[strlen(code)] == '-');
}

const char *http_exchange(struct arena *arena, struct wire *wire, const char *path,
			  const char *header_lines, const char *body)
{
	static const char length_header[] = "Content-Length:";
	size_t length = 0;

	wire_send(wire, text_format(arena,
				    "%s %s HTTP/1.1\r\nHost: localhost\r\n%s"
				    "Content-Length: %zu\r\n\r\n%s",
				    body ? "POST" : "GET", path, header_lines,
				    body ? strlen(body) : 0, body ? body : ""));

	bool is_ok = text_starts(owed_line(wire), "HTTP/1.1 200");

	while (!text_equal(owed_line(wire), "\r\n"))
		if (text_starts(wire->line, length_header))
			length = strtoul(wire->line + strlen(length_header), NULL, 10);

	char *answer = arena_alloc(arena, length + 1);

	if (fread(answer, 1, length, wire->in) != length || !is_ok)
		rig_fail("%s answered %s", path, answer);
	return answer;
}

const char *http_call(struct arena *arena, struct wire *wire, const char *path, const char *token,
		      const char *body)
{
	return http_exchange(
		arena, wire, path,
		text_format(arena, "Authorization: Bearer %s\r\nContent-Type: application/json\r\n",
			    token),
		body);
}
