#include "mail/net/account.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <string.h>

bool host_is_loopback(const char *host)
{
	struct in_addr address;

	if (inet_pton(AF_INET, host, &address) == 1)
		return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
	return strcasecmp(host, "localhost") == 0 || text_equal(host, "[::1]") ||
	       text_equal(host, "::1");
}

static void release_url(void *url)
{
	curl_url_cleanup(url);
}

static const char *url_part(struct arena *arena, CURLU *url, CURLUPart part, unsigned flags)
{
	char *text = NULL;

	return curl_url_get(url, part, &text, flags) ? NULL : arena_adopt(arena, text, curl_free);
}

static const char *first_given(const char *one, const char *other)
{
	if (one && *one)
		return one;
	return other && *other ? other : NULL;
}

static const char *choose_starttls(const char *setting, const char *host, struct account *account)
{
	if (!setting || text_equal(setting, "auto"))
		account->needs_starttls = account->user || !host_is_loopback(host);
	else if (text_equal(setting, "on"))
		account->needs_starttls = true;
	else if (!text_equal(setting, "off"))
		return "starttls must be auto, on or off";
	return NULL;
}

/* A user is often an address, and people leave its @ unescaped. */
static const char *escape_user(struct arena *arena, const char *url)
{
	struct buffer escaped = {arena};
	const char *last = strrchr(url, '@');

	for (const char *at = url; *at; at++)
		if (*at == '@' && at != last)
			buffer_add(&escaped, "%40");
		else
			buffer_add_bytes(&escaped, at, 1);
	return buffer_text(&escaped);
}

const char *account_read(struct arena *arena, const struct account_settings *settings,
			 struct account *account)
{
	const char *protocol = settings->protocol;
	CURLU *url = arena_adopt(arena, curl_url(), release_url);
	bool is_url =
		url && !curl_url_set(url, CURLUPART_URL, escape_user(arena, settings->url), 0);
	const char *scheme = is_url ? url_part(arena, url, CURLUPART_SCHEME, 0) : NULL;

	if (!text_equal(scheme, protocol) &&
	    !text_equal(scheme, text_format(arena, "%ss", protocol)))
		return text_format(arena, "url must be %ss://HOST[:PORT] or %s://HOST[:PORT]",
				   protocol, protocol);

	const char *host = url_part(arena, url, CURLUPART_HOST, 0);
	const char *port = url_part(arena, url, CURLUPART_PORT, CURLU_DEFAULT_PORT);
	const char *path = url_part(arena, url, CURLUPART_PATH, 0);

	if (!host || !port || !path)
		return "url names no host";
	*account = (struct account){
		.protocol = protocol,
		.server = text_format(arena, "%s://%s:%s", scheme, host, port),
		.path = path + 1,
		.password = first_given(settings->password,
					url_part(arena, url, CURLUPART_PASSWORD, CURLU_URLDECODE)),
		.user = first_given(settings->user,
				    url_part(arena, url, CURLUPART_USER, CURLU_URLDECODE)),
		.token_command = first_given(settings->token_command, NULL),
		.ca_file = first_given(settings->ca_file, NULL),
	};
	if (account->password && account->token_command)
		return "takes a password or a token_command, not both";
	if (account->password || account->token_command)
		account->user = first_given(account->user, settings->default_user);
	else if (account->user)
		return "has a user, but no password or token_command";
	return choose_starttls(settings->starttls, host, account);
}
