#include "mail/net/connection.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "mail/net/oauth.h"
#include "mail/net/stop.h"

#define CONNECT_SECONDS 20L
#define ANSWER_SECONDS 120L
#define TOKEN_SECONDS 300
/* A message that is nearly through may finish, so that a restart does not send it twice. */
#define GRACE_SECONDS 1.5
#define QUICK_SECONDS 0.1
/* Shorter than any reply key. */
#define LONGEST_PLAIN_WORD 15
#define LONGEST_ANSWER 200

/* Left to itself libcurl prefers GSSAPI, which needs a Kerberos ticket, and tries nothing after. */
#define PASSWORD_LOGINS "AUTH=PLAIN;AUTH=LOGIN;AUTH=CRAM-MD5;AUTH=DIGEST-MD5;AUTH=NTLM"
#define TOKEN_LOGINS "AUTH=OAUTHBEARER;AUTH=XOAUTH2"

struct connection {
	const struct account *account;
	CURL *curl;
	int stop;
	double began_at;
	double give_up_at; /* 0 until we are told to stop */
	GArray *sockets;
	char *token;
	double token_expires_at;
	overhear_t *overhear;
	void *context;
	bool has_tried_login; /* in this exchange */
	CURLcode result;
};

static void start_library(void)
{
	curl_global_init(CURL_GLOBAL_DEFAULT);
}

struct connection *connection_new(const struct account *account, int stop)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct connection *connection = g_new0(struct connection, 1);

	pthread_once(&once, start_library);
	*connection = (struct connection){account, curl_easy_init(), stop};
	connection->sockets = g_array_new(false, false, sizeof(curl_socket_t));
	return connection;
}

/* libcurl waits for the answer to its farewell, and nothing else cuts that wait short. */
static void stop_listening(const struct connection *connection)
{
	for (guint i = 0; i < connection->sockets->len; i++)
		shutdown(g_array_index(connection->sockets, curl_socket_t, i), SHUT_RD);
}

void connection_free(struct connection *connection)
{
	if (!connection)
		return;
	stop_listening(connection);
	curl_easy_cleanup(connection->curl);
	g_array_free(connection->sockets, true);
	g_free(connection->token);
	g_free(connection);
}

static curl_socket_t open_socket(void *context, curlsocktype purpose, struct curl_sockaddr *peer)
{
	struct connection *connection = context;
	curl_socket_t opened = socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);

	(void)purpose;
	if (opened != CURL_SOCKET_BAD)
		g_array_append_val(connection->sockets, opened);
	return opened;
}

static int close_socket(void *context, curl_socket_t closing)
{
	struct connection *connection = context;

	for (guint i = 0; i < connection->sockets->len; i++)
		if (g_array_index(connection->sockets, curl_socket_t, i) == closing)
			g_array_remove_index_fast(connection->sockets, i);
	return close(closing);
}

double connection_grace(struct connection *connection)
{
	if (!connection->give_up_at && stop_comes_within(connection->stop, 0))
		connection->give_up_at = steady_seconds() + GRACE_SECONDS;
	return MAX(connection->give_up_at - steady_seconds(), 0);
}

static int should_give_up(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
			  curl_off_t sent)
{
	struct connection *connection = context;

	(void)to_get, (void)got, (void)to_send, (void)sent;
	/* libcurl asks at every step, and a quick exchange is over before a look would matter. */
	if (steady_seconds() < connection->began_at + QUICK_SECONDS)
		return 0;
	if (connection_grace(connection) > 0 || !connection->give_up_at)
		return 0;
	stop_listening(connection);
	return 1;
}

static int pass_on(CURL *curl, curl_infotype type, char *bytes, size_t size, void *context)
{
	struct connection *connection = context;

	(void)curl;
	if (type == CURLINFO_HEADER_OUT && memmem(bytes, size, "AUTH", strlen("AUTH")))
		connection->has_tried_login = true;
	if (connection->overhear)
		connection->overhear(connection->context, type, bytes, size);
	return 0;
}

static size_t discard(char *bytes, size_t size, size_t count, void *context)
{
	(void)bytes, (void)context;
	return size * count;
}

CURL *connection_prepare(struct connection *connection, const char *url, overhear_t *overhear,
			 void *context)
{
	const struct account *account = connection->account;
	CURL *curl = connection->curl;

	connection->began_at = steady_seconds();
	connection->has_tried_login = false;
	connection->overhear = overhear;
	connection->context = context;
	curl_easy_reset(curl);
	curl_easy_setopt(curl, CURLOPT_URL, url);
	curl_easy_setopt(curl, CURLOPT_PROXY, "");
	curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
	curl_easy_setopt(curl, CURLOPT_MAXCONNECTS, 1L);
	curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
	curl_easy_setopt(curl, CURLOPT_SERVER_RESPONSE_TIMEOUT, ANSWER_SECONDS);
	curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)EXCHANGE_SECONDS);
	curl_easy_setopt(curl, CURLOPT_USERNAME, account->user);
	curl_easy_setopt(curl, CURLOPT_PASSWORD, account->password);
	if (account->user)
		curl_easy_setopt(curl, CURLOPT_LOGIN_OPTIONS,
				 account->token_command ? TOKEN_LOGINS : PASSWORD_LOGINS);
	if (account->needs_starttls)
		curl_easy_setopt(curl, CURLOPT_USE_SSL, (long)CURLUSESSL_ALL);
	if (account->ca_file)
		curl_easy_setopt(curl, CURLOPT_CAINFO, account->ca_file);

	curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, open_socket);
	curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, connection);
	curl_easy_setopt(curl, CURLOPT_CLOSESOCKETFUNCTION, close_socket);
	curl_easy_setopt(curl, CURLOPT_CLOSESOCKETDATA, connection);
	curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_give_up);
	curl_easy_setopt(curl, CURLOPT_XFERINFODATA, connection);
	curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
	curl_easy_setopt(curl, CURLOPT_DEBUGFUNCTION, pass_on);
	curl_easy_setopt(curl, CURLOPT_DEBUGDATA, connection);
	curl_easy_setopt(curl, CURLOPT_VERBOSE, 1L);
	curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard);
	return curl;
}

static bool has_fresh_token(struct connection *connection)
{
	if (connection->token && steady_seconds() < connection->token_expires_at)
		return true;

	struct arena *arena = arena_new();

	g_free(connection->token);
	connection->token =
		g_strdup(token_fetch(arena, connection->account->token_command, connection->stop));
	connection->token_expires_at = steady_seconds() + TOKEN_SECONDS;
	arena_free(arena);
	return connection->token != NULL;
}

/* IMAP has a LOGIN command too, which libcurl uses only if it is given no list to choose from. */
static bool needs_login_command(const struct connection *connection)
{
	return connection->result == CURLE_LOGIN_DENIED && !connection->has_tried_login &&
	       connection->account->password && text_equal(connection->account->protocol, "imap");
}

CURLcode connection_perform(struct connection *connection)
{
	if (connection->account->token_command && !has_fresh_token(connection)) {
		connection->result = CURLE_AUTH_ERROR;
	} else {
		curl_easy_setopt(connection->curl, CURLOPT_XOAUTH2_BEARER, connection->token);
		connection->result = curl_easy_perform(connection->curl);
	}
	if (needs_login_command(connection)) {
		curl_easy_setopt(connection->curl, CURLOPT_LOGIN_OPTIONS, NULL);
		connection->result = curl_easy_perform(connection->curl);
	}
	if (connection->result == CURLE_LOGIN_DENIED)
		connection->token_expires_at = 0;
	connection->overhear = NULL;
	return connection->result;
}

const char *connection_trouble(struct arena *arena, const struct connection *connection)
{
	static const struct {
		CURLcode result;
		const char *what, *keys;
	} troubles[] = {
		{CURLE_COULDNT_RESOLVE_HOST, "the host name is unknown", "url"},
		{CURLE_COULDNT_CONNECT, "nothing answers on that port", "url"},
		{CURLE_OPERATION_TIMEDOUT, "the server did not answer in time", "url"},
		{CURLE_SSL_CONNECT_ERROR, "TLS could not be set up on that port", "url"},
		{CURLE_USE_SSL_FAILED, "the server offers no STARTTLS", "url and starttls"},
		{CURLE_PEER_FAILED_VERIFICATION,
		 "the server's certificate is not trusted, or is for another name",
		 "url and ca_file"},
		{CURLE_SSL_CACERT_BADFILE, "the trusted certificates cannot be read", "ca_file"},
		{CURLE_LOGIN_DENIED, "the login was refused",
		 "user, and password or token_command"},
		{CURLE_AUTH_ERROR, "the command gave no token", "token_command"},
	};

	if (connection->result == CURLE_AUTH_ERROR && !connection->account->token_command)
		return "the server offers no way to sign in with a password that we can use";
	for (size_t i = 0; i < COUNT_OF(troubles); i++)
		if (troubles[i].result == connection->result)
			return text_format(arena, "%s; check [%s] %s", troubles[i].what,
					   connection->account->protocol, troubles[i].keys);
	return curl_easy_strerror(connection->result);
}

static bool is_plain(const char *word)
{
	static const char *const forms[] = {"abcdefghijklmnopqrstuvwxyz-'.,:;()[]",
					    "ABCDEFGHIJKLMNOPQRSTUVWXYZ-.,:;()[]", "0123456789.-"};

	if (strlen(word) > LONGEST_PLAIN_WORD)
		return false;
	word += g_ascii_isupper(*word);
	for (size_t i = 0; i < COUNT_OF(forms); i++)
		if (!word[strspn(word, forms[i])])
			return true;
	return false;
}

const char *connection_censor(struct arena *arena, const struct connection *connection,
			      const char *answer)
{
	const char *const secrets[] = {connection->account->password, connection->token};
	char *text = text_copy(arena, answer);

	for (size_t i = 0; i < COUNT_OF(secrets); i++)
		for (char *at = text; secrets[i] && (at = strstr(at, secrets[i]));) {
			memset(at, '*', strlen(secrets[i]));
			at += strlen(secrets[i]);
		}

	struct strings words = text_words(arena, text);

	FOR_EACH (word, words)
		if (!is_plain(*word))
			*word = "*";
	return text_shorten(arena, strings_join(arena, words, " "), LONGEST_ANSWER);
}
