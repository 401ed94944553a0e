#include "mail/lmtp/socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "mail/net/account.h"

#define UNIX_PREFIX "unix:"

static const char *read_path(struct arena *arena, const char *path, const char *folder,
			     struct lmtp_place *place)
{
	struct sockaddr_un *local = &place->address.local;

	if (*path != '/')
		path = text_format(arena, "%s/%s", folder, path);
	local->sun_family = AF_UNIX;
	place->size = sizeof *local;
	if (g_strlcpy(local->sun_path, path, sizeof local->sun_path) >= sizeof local->sun_path)
		return "names a path that is too long for a socket";
	return NULL;
}

const char *lmtp_place_read(struct arena *arena, const char *text, const char *folder,
			    struct lmtp_place *place)
{
	const char *colon = strrchr(text, ':');
	const char *host = colon ? text_slice(arena, text, colon - text) : "localhost";
	int64_t port;

	memset(place, 0, sizeof *place);
	if (text_starts(text, UNIX_PREFIX))
		return read_path(arena, text + strlen(UNIX_PREFIX), folder, place);
	if (*text == '/')
		return read_path(arena, text, folder, place);
	if (!text_number(colon ? colon + 1 : text, 1, UINT16_MAX, &port))
		return "takes 127.0.0.1:PORT, [::1]:PORT or unix:PATH";
	if (!host_is_loopback(host))
		return "must be a loopback address or a Unix socket, since LMTP has no login";
	if (strchr(host, ':')) {
		place->address.six = (struct sockaddr_in6){.sin6_family = AF_INET6,
							   .sin6_port = htons(port),
							   .sin6_addr = in6addr_loopback};
		place->size = sizeof place->address.six;
		return NULL;
	}
	place->address.four = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port)};
	place->size = sizeof place->address.four;
	if (inet_pton(AF_INET, host, &place->address.four.sin_addr) != 1)
		place->address.four.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
	return NULL;
}

static const char *path_of(const struct lmtp_place *place)
{
	return place->address.any.sa_family == AF_UNIX ? place->address.local.sun_path : NULL;
}

bool lmtp_place_is_taken(const struct lmtp_place *place)
{
	int probe = socket(place->address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);

	if (probe < 0)
		return false;

	bool answers = connect(probe, &place->address.any, place->size) == 0;

	close(probe);
	return answers;
}

int lmtp_place_listen(const struct lmtp_place *place)
{
	const char *path = path_of(place);
	struct stat found;

	/* A daemon that was killed leaves its socket behind. */
	if (path && lstat(path, &found) == 0 && S_ISSOCK(found.st_mode) &&
	    !lmtp_place_is_taken(place))
		unlink(path);

	int listening =
		socket(place->address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

	if (listening < 0)
		return -1;
	setsockopt(listening, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
	/* The mail server runs as another user. The socket's folder decides who may connect. */
	if (bind(listening, &place->address.any, place->size) == 0 &&
	    (!path || chmod(path, 0666) == 0) && listen(listening, SOMAXCONN) == 0)
		return listening;

	int cause = errno;

	close(listening);
	errno = cause;
	return -1;
}

void lmtp_place_close(const struct lmtp_place *place, int listening)
{
	const char *path = path_of(place);

	if (path)
		unlink(path);
	close(listening);
}
